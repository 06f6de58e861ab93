package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.tinyhop.client.Client;
import io.tinyhop.client.Reply;
import io.tinyhop.client.Team;
import io.tinyhop.runner.Stack;
import io.tinyhop.stacks.Companions;
import io.tinyhop.stacks.Mailpit;
import io.tinyhop.stacks.Stacks;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With mail set up and sign-up closed, as an organisation runs it. */
class MailTest extends Journey {
  private static final String PASSWORD = "choose-your-own";
  private static final String FAILED_TRY = "A try at sending mail failed";
  private final Companions servers = new Companions("mail");
  private final Mailpit mailpit = new Mailpit();
  private MongoClient mongo;

  @BeforeAll
  void connect() {
    mongo = MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"));
  }

  @BeforeAll
  void startTheMailServer() {
    servers.supervisor().start(mailpit);
    startAuthService();
  }

  private void startAuthService() {
    var settings = new HashMap<>(mailpit.settings());
    settings.put("TINYHOP_SIGNUP", "closed");
    Stacks.restartWith(stack, "auth-service", settings);
  }

  @AfterAll
  void putTheStackBack() {
    mongo.close();
    servers.close();
    stack.start("auth-service");
  }

  @Test
  void anInvitationByMailMakesAnAccountOnlyIfAnAdminSentIt() {
    Team team = Team.madeBy(owner);
    Map.of(owner, 403, admin(), 200)
        .forEach(
            (sender, status) -> {
              String name = newName();
              sender
                  .post(
                      team.path() + "/invitations",
                      Map.of("role", "editor", "email", addressOf(name)))
                  .expect(201);
              anyone
                  .post(
                      "/api/invitations/" + mailpit.tokenFor(addressOf(name), "join"),
                      Map.of("username", name, "password", PASSWORD))
                  .expect(status);
            });
    assertThat(owner.get(team.path() + "/members").json().get("items")).hasSize(2);
  }

  @Test
  void aResetGoesOnlyToAConfirmedAddressWorksOnceAndEndsSessions() {
    String name = newName();
    Client session = withAddress(name);
    String confirmation = mailpit.tokenFor(addressOf(name), "confirm");
    Reply unconfirmed = askForReset(name).expect(202);
    Reply unknown = askForReset(newName()).expect(202);
    assertThat(unknown.body()).isEqualTo(unconfirmed.body());
    awaitNoMailWaiting();
    await().during(Duration.ofSeconds(1)).until(() -> mailpit.textsTo(addressOf(name)).size() == 1);
    anyone
        .post("/api/password-resets/" + confirmation, Map.of("password", "a new password"))
        .expect(404);

    anyone.post("/api/email-confirmations/" + confirmation, Map.of()).expect(204);
    askForReset(name).expect(202);
    String reset = "/api/password-resets/" + mailpit.tokenFor(addressOf(name), "reset");
    assertInvalid(anyone.post(reset, Map.of("password", "short")), "password");
    anyone.post(reset, Map.of("password", "a new password")).expect(204);

    anyone.post(reset, Map.of("password", "a third password")).expect(404);
    anyone.signIn(name, PASSWORD).expect(401);
    anyone.signIn(name, "a new password").expect(200);
    session.get("/api/keys").expect(401);
  }

  @Test
  void mailHasTheDefaultDomainsBrand() {
    String name = newName();
    admin()
        .put(
            "/api/admin/domains/localhost",
            Map.of(
                "brand",
                Map.of("name", "Stadtwerke", "imprintUrl", "https://example.com/impressum")))
        .expect(200);
    try {
      withAddress(name);
      mailpit.tokenFor(addressOf(name), "confirm");
    } finally {
      admin()
          .put("/api/admin/domains/localhost", Collections.singletonMap("brand", null))
          .expect(200);
    }
    assertThat(mailpit.textsTo(addressOf(name)).getFirst())
        .contains("The Stadtwerke account", "https://example.com/impressum")
        .doesNotContain("Tinyhop");
  }

  @Test
  void resetsAreThrottledWhetherOrNotTheAccountExists() {
    String name = newName();
    admin()
        .put(
            "/api/admin/throttles/reset-by-name?suffix=" + name,
            Map.of("rps", 0.001, "burst", 1, "window", 1000))
        .expect(200);
    askForReset(name).expect(202);
    assertProblem(askForReset(name), 429, "throttled");
  }

  @Test
  void aDeadMailServerFailsNoRequestAndGetsTheMailWhenItIsBack() {
    String name = newName();
    servers.close();
    try {
      withAddress(name);
      await().until(() -> Files.readString(stack.log("auth-service")).contains(FAILED_TRY));
    } finally {
      servers.supervisor().start(mailpit);
    }
    assertThat(mailpit.tokenFor(addressOf(name), "confirm")).isNotBlank();
  }

  @Test
  void everyKindOfMailOutlivesAKillAndGoesOnceFromTwoReplicas(@TempDir Path home) {
    String forgetful = newName();
    Client member = withConfirmedAddress(forgetful);
    String newcomer = newName();
    List<String> invited = Stream.generate(() -> addressOf(newName())).limit(30).toList();
    Team team = Team.madeBy(member);
    var tokens = new ArrayList<String>();
    var settings = new HashMap<>(stack.serviceSettings());
    settings.putAll(mailpit.settings());
    Stack beside = Stacks.in(home, settings);

    servers.close();
    try {
      withAddress(newcomer);
      askForReset(forgetful).expect(202);
      invited.forEach(address -> tokens.add(invite(team, address).text("/token")));
      noticeFor(team, "a line about a link");
      String whileWaiting = everythingStored();

      stack.process("auth-service").orElseThrow().destroyForcibly();
      await().until(() -> stack.process("auth-service").isEmpty());
      beside.launch("auth-service");
      startAuthService();
      beside.start("auth-service");
      servers.supervisor().start(mailpit);

      String confirmation = mailpit.tokenFor(addressOf(newcomer), "confirm");
      String reset = mailpit.tokenFor(addressOf(forgetful), "reset");
      String invitation = mailpit.tokenFor(invited.getFirst(), "join");
      awaitNoMailWaiting();
      assertThat(invited).allMatch(address -> mailpit.countTo(address) == 1);
      assertThat(mailpit.textsTo(addressOf(forgetful)))
          .hasSize(2)
          .anyMatch(text -> text.contains("a line about a link"));
      assertThat(whileWaiting + everythingStored())
          .contains(invited)
          .doesNotContain(tokens)
          .doesNotContain(confirmation, reset, invitation);

      anyone.post("/api/email-confirmations/" + confirmation, Map.of()).expect(204);
      anyone.post("/api/password-resets/" + reset, Map.of("password", "a new one")).expect(204);
      stranger.post("/api/invitations/" + invitation, Map.of()).expect(200);
      // The link in the reply and the link in the mail are one invitation.
      owner.post("/api/invitations/" + tokens.getFirst(), Map.of()).expect(404);
      owner.post("/api/invitations/" + invitation, Map.of()).expect(404);
    } finally {
      beside.stop("auth-service");
      startTheMailServer();
    }
  }

  @Test
  void mailThatWaitedIsNotSentOnceItsReasonIsGone() {
    Team team = Team.madeBy(owner);
    String leaver = newName();
    team.admit(withConfirmedAddress(leaver), "owner");
    String forgetful = newName();
    Client remembers = withConfirmedAddress(forgetful);
    String mistyped = addressOf(newName());
    String mover = newName();
    String newAddress = addressOf(newName());

    servers.close();
    try {
      owner.delete(team.path() + "/invitations/" + invite(team, mistyped).text("/id")).expect(204);
      noticeFor(team, "a line about the team's link");
      owner.delete(team.path() + "/members/" + leaver).expect(204);
      askForReset(forgetful).expect(202);
      remembers
          .patch("/api/me", Map.of("password", "a new one", "currentPassword", PASSWORD))
          .expect(200);
      withAddress(mover)
          .patch("/api/me", Map.of("email", newAddress, "currentPassword", PASSWORD))
          .expect(200);
    } finally {
      servers.supervisor().start(mailpit);
    }

    mailpit.tokenFor(newAddress, "confirm");
    awaitNoMailWaiting();
    assertThat(List.of(mistyped, addressOf(leaver), addressOf(forgetful), addressOf(mover)))
        .allSatisfy(address -> assertThat(mailpit.textsTo(address)).isEmpty());
  }

  @Test
  void aMailIsGivenUpAndCountedAfterItsLastTry() {
    String address = addressOf(newName());
    servers.close();
    try {
      invite(Team.madeBy(owner), address);
      database()
          .getCollection("mails")
          .updateMany(Filters.empty(), Updates.set("lastTryAt", Instant.now()));

      awaitNoMailWaiting();
      var metrics =
          new Client(URI.create("http://127.0.0.1:" + stack.managementPort("auth-service")))
              .withHeader("Accept", "text/plain, */*");
      await()
          .untilAsserted(
              () ->
                  assertThat(metrics.get("/q/metrics").body())
                      .containsPattern("tinyhop_mail_failures_total\\S* [1-9]"));
    } finally {
      servers.supervisor().start(mailpit);
    }
  }

  @Test
  void everyMailToAHealthyServerGoesAtTheFirstTry() throws IOException {
    Client sender = admin();
    String invitations = Team.madeBy(owner).path() + "/invitations";
    String address = addressOf(newName());
    int earlier = Files.readString(stack.log("auth-service")).length();

    for (int mail = 1; mail <= 100; mail++) {
      sender.post(invitations, Map.of("role", "viewer", "email", address)).expect(201);
    }

    await().atMost(Duration.ofSeconds(60)).until(() -> mailpit.countTo(address) == 100);
    assertThat(Files.readString(stack.log("auth-service")).substring(earlier))
        .doesNotContain(FAILED_TRY);
  }

  @Test
  void aTokenInAPathReachesNoLogOfTheGateway() throws IOException {
    String token = "secret-" + UUID.randomUUID();
    Stacks.restartWith(stack, "gateway", Map.of("TINYHOP_ACCESS_LOG", "on"));
    try {
      stack.stop("auth-service");
      for (String path :
          List.of(
              "invitations/", "password-resets/", "email-confirmations/", "oidc/finish?code=")) {
        anyone.get("/api/" + path + token).expect(502, 503);
      }
      await().until(() -> Files.readString(stack.log("gateway")).contains("/api/oidc/finish"));
      assertThat(Files.readString(stack.log("gateway")))
          .contains("/api/invitations/hidden")
          .doesNotContain(token);
    } finally {
      stack.start("gateway");
      startTheMailServer();
    }
  }

  @Test
  void theLinksInMailsWorkInChromium() {
    ConsoleTest.runJourneys(stack, "mail", Map.of("CONSOLE_MAILPIT", mailpit.address()));
  }

  private Client withAddress(String name) {
    admin().post("/api/admin/users", Map.of("username", name, "password", PASSWORD)).expect(201);
    Client session = anyone.withToken(anyone.signIn(name, PASSWORD).text("/token"));
    session
        .patch("/api/me", Map.of("email", addressOf(name), "currentPassword", PASSWORD))
        .expect(200);
    return session;
  }

  private Client withConfirmedAddress(String name) {
    Client session = withAddress(name);
    anyone
        .post("/api/email-confirmations/" + mailpit.tokenFor(addressOf(name), "confirm"), Map.of())
        .expect(204);
    awaitNoMailWaiting();
    return session;
  }

  private static Reply invite(Team team, String address) {
    return team.owner()
        .post(team.path() + "/invitations", Map.of("role", "viewer", "email", address))
        .expect(201);
  }

  /** Leaves a notice as link-service does, and returns once auth-service has taken it. */
  private void noticeFor(Team team, String line) {
    var id = new ObjectId(team.id());
    var notices = database().getCollection("notices");
    notices.insertOne(
        new Document("_id", id)
            .append("links", 1)
            .append("lines", List.of(line))
            .append("notBefore", Instant.now())
            .append("touchedAt", Instant.now()));
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> notices.find(Filters.eq(id)).first().getInteger("links") == 0);
  }

  private void awaitNoMailWaiting() {
    await()
        .atMost(Duration.ofSeconds(60))
        .until(() -> database().getCollection("mails").countDocuments() == 0);
  }

  /** Every collection that auth-service writes a secret's trace to. */
  private String everythingStored() {
    var stored = new StringBuilder();
    for (String name :
        List.of("mails", "tickets", "invitations", "accounts_v3", "notices", "audit")) {
      database()
          .getCollection(name)
          .find()
          .sort(Sorts.descending("_id"))
          .limit(5000)
          .forEach(document -> stored.append(document.toJson()));
    }
    return stored.toString();
  }

  private MongoDatabase database() {
    return mongo.getDatabase("tinyhop");
  }

  private Reply askForReset(String name) {
    return anyone.post("/api/password-resets", Map.of("username", name));
  }

  private static String newName() {
    return "mail-" + UUID.randomUUID();
  }

  private static String addressOf(String name) {
    return name + "@example.org";
  }

  @Test
  void anAdminHearsOfAReportWithoutItsWords() {
    String boss = newName();
    withConfirmedAddress(boss);
    admin().patch("/api/admin/users/" + boss, Map.of("role", "admin")).expect(200);

    anyone
        .post(
            "/api/reports",
            Map.of("shortUrl", "https://no-such.example/x", "reason", "Click evil.example"))
        .expect(202);

    await()
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(
            () ->
                assertThat(String.join("\n", mailpit.textsTo(addressOf(boss))))
                    .contains("reported a link")
                    .doesNotContain("evil"));
    admin().delete("/api/admin/users/" + boss).expect(204);
  }
}
