package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Json;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import io.tinyhop.client.Team;
import io.tinyhop.stacks.Companions;
import io.tinyhop.stacks.Keycloak;
import io.tinyhop.stacks.Mailpit;
import io.tinyhop.stacks.SharedStack;
import io.tinyhop.stacks.Stacks;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SingleSignOnTest extends Journey {
  private static final String STAFF = "/staff";
  private static final String ADMINS = "/it/admins";
  private static final String NAMESAKES_OF_ADMINS = "/sales/admins";
  private static final String MARKETING = "/marketing";
  private static final String SUPPORT = "/it/support";
  private static final String NAMESAKES_OF_SUPPORT = "/sales/support";

  /** The tests with other settings come last, and those with the same ones together. */
  private static final int CLOSED = Integer.MAX_VALUE - 2;

  private final Companions servers = new Companions("provider");
  private final Keycloak keycloak = new Keycloak();
  private final Mailpit mailpit = new Mailpit();
  private Map<String, String> settings;

  @BeforeAll
  void startTheProvider() {
    servers.supervisor().start(keycloak);
    servers.supervisor().start(mailpit);
    var groups =
        List.of(
            STAFF,
            MARKETING,
            "/it",
            ADMINS,
            SUPPORT,
            "/sales",
            NAMESAKES_OF_ADMINS,
            NAMESAKES_OF_SUPPORT);
    settings = new HashMap<>(keycloak.serve(stack.address(), groups));
    settings.putAll(mailpit.settings());
    settings.putAll(
        Map.of("TINYHOP_OIDC_ADMIN_GROUP", ADMINS, "TINYHOP_OIDC_REQUIRED_GROUP", STAFF));
    Stacks.restartWith(stack, "auth-service", settings);
  }

  @AfterAll
  void putTheStackBack() {
    servers.close();
    stack.start("auth-service");
  }

  @Test
  void theFirstSignInMakesAnAccountAndEachAppliesTheGroups() {
    Team team = Team.madeBy(owner);
    admin().patch(team.path(), Map.of("group", MARKETING, "groupRole", "editor")).expect(200);
    String name = newName();
    String person =
        keycloak.addPerson(name, name + "@example.org", List.of(STAFF, ADMINS, MARKETING));
    CookieBrowser browser = browserOf(name);

    assertThat(browser.go(at("/api/oidc/login?next=/app/overview"))).isEqualTo(at("/app/overview"));
    Reply me = browser.send("GET", at("/api/me"), "").expect(200);
    assertThat(List.of(me.text("/username"), me.text("/role"), me.text("/hasPassword")))
        .containsExactly(name, "admin", "false");
    assertThat(browser.send("GET", at("/api/teams"), "").text("/items/0/role")).isEqualTo("editor");

    keycloak.takeOutOf(person, ADMINS);
    keycloak.takeOutOf(person, MARKETING);
    browser.go(login());
    Reply again = browser.send("GET", at("/api/me"), "").expect(200);
    assertThat(List.of(again.text("/id"), again.text("/role")))
        .containsExactly(me.text("/id"), "user");
    assertThat(browser.send("GET", at("/api/teams"), "").json().get("items")).isEmpty();

    keycloak.takeOutOf(person, STAFF);
    assertRefused(browserOf(name), login(), "not-in-group");
  }

  @Test
  void aWrongStateAReplayedCodeAndAnotherBrowserAreRefused() {
    String name = newPerson();
    CookieBrowser browser = browserOf(name);
    URI callback = browser.goUntil(login(), "/callback");
    assertRefused(browser, tampered(callback, "state"), "stale");
    assertRefused(browserOf(name), callback, "stale");

    URI used = browser.goUntil(login(), "/callback");
    assertThat(browser.go(used)).isEqualTo(at("/app/"));
    assertRefused(browserOf(name), used, "stale");
    CookieBrowser thief = browserOf(newPerson());
    String oldCode = used.getQuery().replaceFirst(".*(code=[^&]*).*", "$1");
    assertRefused(
        thief,
        URI.create(
            thief.goUntil(login(), "/callback").toString().replaceFirst("code=[^&]*", oldCode)),
        "bad-answer");
  }

  @Test
  void aWrongNonceIsRefused() {
    CookieBrowser browser = browserOf(newPerson());
    URI provider = browser.goUntil(login(), "/realms/");
    assertThat(provider.getQuery()).contains("code_challenge_method=S256");
    assertRefused(browser, tampered(provider, "nonce"), "bad-answer");
  }

  @Test
  void aTokenOfAnotherIssuerIsRefused() {
    String name = newPerson();
    browserOf(name).go(login());
    CookieBrowser browser = browserOf(name);
    // The provider names the host at which the person signed in as the issuer.
    URI elsewhere =
        URI.create(
            browser.goUntil(login(), "/realms/").toString().replace("//127.0.0.1", "//other.test"));
    URI callback = browser.goUntil(elsewhere, "/callback");
    assertThat(callback.getQuery()).contains("iss=http://other.test");
    assertRefused(
        browser, URI.create(callback.toString().replaceFirst("&iss=[^&]*", "")), "bad-answer");
  }

  @Test
  void aTokenForAnotherAudienceIsRefused() {
    var mapper =
        Map.of(
            "name",
            "aud",
            "protocol",
            "openid-connect",
            "protocolMapper",
            "oidc-audience-mapper",
            "config",
            Map.of("included.custom.audience", "another-client", "id.token.claim", "true"));
    String added =
        keycloak
            .admin()
            .post(Keycloak.REALM + "/clients/tinyhop/protocol-mappers/models", mapper)
            .expect(201)
            .header("Location");
    try {
      assertRefused(browserOf(newPerson()), login(), "bad-answer");
    } finally {
      keycloak.admin().delete(URI.create(added).getPath()).expect(204);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://evil.example/",
        "//evil.example/",
        "/%5Cevil.example",
        "/%09/evil.example",
        "/&domain=evil.example&browser=x"
      })
  void aNextOnAnotherSiteIsRefused(String next) {
    assertRefused(browserOf("nobody"), at("/api/oidc/login?next=" + next), "bad-next");
  }

  @Test
  void aDisabledAccountIsRefused() {
    String name = newPerson();
    browserOf(name).go(login());
    admin().patch("/api/admin/users/" + name, Map.of("disabled", true)).expect(200);
    assertRefused(browserOf(name), login(), "disabled");
  }

  @Test
  void aMatchingNameOrAddressOpensNoAccountUntilItsOwnerConnectsThem() {
    Account local = anyone.newAccount();
    String address = newName() + "@example.org";
    local
        .client()
        .patch("/api/me", Map.of("email", address, "currentPassword", local.password()))
        .expect(200);
    anyone
        .post("/api/email-confirmations/" + mailpit.tokenFor(address, "confirm"), Map.of())
        .expect(204);
    String namesake = newName();
    keycloak.addPerson(namesake, address, List.of(STAFF));
    keycloak.addPerson(local.username(), newName() + "@example.org", List.of(STAFF));
    assertRefused(browserOf(local.username()), login(), "name-taken");
    assertRefused(browserOf(namesake), login(), "name-taken");

    CookieBrowser browser = browserOf(namesake);
    browser
        .send(
            "POST",
            at("/api/session"),
            Json.write(Map.of("username", local.username(), "password", local.password())))
        .expect(204);
    browser.go(
        URI.create(
            browser
                .send(
                    "POST",
                    at("/api/oidc/connect"),
                    Json.write(Map.of("currentPassword", local.password())))
                .expect(200)
                .text("/url")));

    CookieBrowser later = browserOf(namesake);
    later.go(login());
    assertThat(later.send("GET", at("/api/me"), "").text("/id")).isEqualTo(local.id());
  }

  @Test
  void anAddressThatSomeoneOnlyTypedKeepsNobodyOut() {
    String colleague = newPerson();
    Account typist = anyone.newAccount();
    typist
        .client()
        .patch(
            "/api/me", Map.of("email", addressOf(colleague), "currentPassword", typist.password()))
        .expect(200);

    assertThat(signedIn(browserOf(colleague)).text("/username")).isEqualTo(colleague);
  }

  @Test
  void groupsOfOneNameUnderDifferentParentsAreDifferentGroups() {
    Team team = Team.madeBy(owner);
    admin().patch(team.path(), Map.of("group", SUPPORT, "groupRole", "editor")).expect(200);
    CookieBrowser inIt = browserOf(personIn(STAFF, ADMINS, SUPPORT));
    CookieBrowser inSales = browserOf(personIn(STAFF, NAMESAKES_OF_ADMINS, NAMESAKES_OF_SUPPORT));

    assertThat(signedIn(inIt).text("/role")).isEqualTo("admin");
    assertThat(inIt.send("GET", at("/api/teams"), "").body()).contains(team.id());
    assertThat(signedIn(inSales).text("/role")).isEqualTo("user");
    assertThat(inSales.send("GET", at("/api/teams"), "").json().get("items")).isEmpty();
  }

  @Test
  void aTeamWhoseLastOwnerLeavesItsGroupPassesToAnAdmin() {
    Account founder = anyone.newAccount();
    Team team = Team.madeBy(founder.client());
    admin().patch(team.path(), Map.of("group", MARKETING, "groupRole", "owner")).expect(200);
    String name = newName();
    String person = keycloak.addPerson(name, addressOf(name), List.of(STAFF, MARKETING));
    signedIn(browserOf(name));
    founder.client().delete(team.path() + "/members/" + founder.username()).expect(204);

    keycloak.takeOutOf(person, MARKETING);
    signedIn(browserOf(name));

    assertThat(admin().get(team.path() + "/members").json().get("items"))
        .map(member -> member.get("username").asText() + " " + member.get("role").asText())
        .containsExactly(SharedStack.ADMIN_USERNAME + " owner");
    admin().delete(team.path()).expect(204);
  }

  @Test
  void anInvitationIsNoWayPastTheRequiredGroup() {
    String name = personIn();
    String token = invite(admin(), addressOf(name));

    assertRefused(holding(token, name), login(), "not-in-group");
  }

  @Test
  @Order(CLOSED)
  void whileSignUpIsClosedOnlyTheAdminsGroupAndTiedGroupsAdmitTheUninvited() {
    restartWith("closed", "");
    admin().patch(Team.madeBy(admin()).path(), Map.of("group", SUPPORT)).expect(200);
    String outsider = personIn(STAFF, NAMESAKES_OF_ADMINS, NAMESAKES_OF_SUPPORT);

    assertRefused(browserOf(outsider), login(), "not-invited");
    admin().get("/api/admin/users/" + outsider).expect(404);
    assertThat(signedIn(browserOf(personIn(ADMINS))).text("/role")).isEqualTo("admin");

    String name = newName();
    String person = keycloak.addPerson(name, addressOf(name), List.of(SUPPORT));
    String id = signedIn(browserOf(name)).text("/id");
    keycloak.takeOutOf(person, SUPPORT);
    assertThat(signedIn(browserOf(name)).text("/id")).as("an account that exists").isEqualTo(id);
  }

  @Test
  @Order(CLOSED)
  void anInvitationToAnAddressAdmitsWhoeverTheProviderHasSeenToOwnIt() {
    restartWith("closed", "");
    String name = newName();
    String person = keycloak.addPerson(name, addressOf(name), List.of());
    invite(owner, addressOf(name));
    assertRefused(browserOf(name), login(), "not-invited");

    String token = invite(admin(), addressOf(name).toUpperCase(Locale.ROOT));
    keycloak.setAddressVerified(person, false);
    assertRefused(browserOf(name), login(), "not-invited");

    keycloak.setAddressVerified(person, true);
    CookieBrowser browser = browserOf(name);
    signedIn(browser);
    assertRefused(holding(token, personIn()), login(), "not-invited");
    browser.send("POST", at("/api/invitations/" + token), "{}").expect(200);
  }

  @Test
  @Order(CLOSED)
  void anInvitationsLinkMakesOneAccountHoweverManyHoldIt() {
    restartWith("closed", "");
    assertRefused(holding(Team.madeBy(owner).invite("viewer"), personIn()), login(), "not-invited");

    String token = Team.madeBy(admin()).invite("viewer");
    List<CookieBrowser> browsers =
        Stream.generate(() -> holding(token, personIn())).limit(4).toList();
    List<URI> callbacks =
        browsers.stream().map(each -> each.goUntil(login(), "/callback")).toList();
    List<URI> ends = Parallel.map(4, 4, i -> browsers.get(i).go(callbacks.get(i)));

    assertThat(ends).containsOnlyOnce(at("/app/"));
    anyone
        .post("/api/invitations/" + token, Map.of("username", newName(), "password", "long enough"))
        .expect(403);
    browsers
        .get(ends.indexOf(at("/app/")))
        .send("POST", at("/api/invitations/" + token), "{}")
        .expect(200);
  }

  @Test
  @Order(CLOSED)
  void anInvitedPersonJoinsThroughKeycloakInChromium() {
    restartWith("closed", "");
    ConsoleTest.runJourneys(
        stack,
        "invited",
        Map.of(
            "CONSOLE_PERSON", personIn(),
            "CONSOLE_PERSON_PASSWORD", Keycloak.PASSWORD,
            "CONSOLE_INVITATION", Team.madeBy(admin()).invite("viewer")));
  }

  @ParameterizedTest
  @CsvSource({"closed, *", "open, ''"})
  @Order(CLOSED + 1)
  void aStarOrOpenSignUpAdmitsAll(String signUp, String requiredGroup) {
    restartWith(signUp, requiredGroup);

    signedIn(browserOf(personIn()));
    anyone
        .post(
            "/api/invitations/" + Team.madeBy(admin()).invite("viewer"),
            Map.of("username", newName(), "password", "long enough"))
        .expect(200);
  }

  @Test
  void anotherDomainsCodeWorksOnceInTheBrowserThatSetOut() {
    String name = newPerson();
    URI login = newDomain().resolve("/api/oidc/login");
    URI stolen = browserOf(name).goUntil(login, "/finish");
    assertRefused(browserOf(name), stolen, "stale");

    CookieBrowser browser = browserOf(name);
    URI finish = browser.goUntil(login, "/finish");
    assertThat(browser.go(finish)).isEqualTo(login.resolve("/app/"));
    browser.send("GET", login.resolve("/api/me"), "").expect(200);
    assertThat(browser.go(finish).getQuery()).startsWith("refused=stale");
  }

  @Test
  void aVisitorSignsInThroughKeycloakInChromium() {
    ConsoleTest.runJourneys(
        stack,
        "provider",
        Map.of(
            "CONSOLE_PERSON",
            newPerson(),
            "CONSOLE_PERSON_PASSWORD",
            Keycloak.PASSWORD,
            "CONSOLE_DOMAIN",
            newDomain().getHost()));
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void withoutPasswordsAndWithTheProviderDownTheFirstAdminStillGetsIn() {
    Account local = anyone.newAccount();
    servers.close();
    settings.put("TINYHOP_PASSWORD_SIGNIN", "off");
    Stacks.restartWith(stack, "auth-service", settings);

    assertRefused(browserOf("nobody"), login(), "provider-down");
    anyone.signIn(local.username(), local.password()).expect(401, 403);
    anyone.signUp("New", newName(), local.password()).expect(403);
    String invitation = Team.madeBy(admin()).invite("viewer");
    anyone
        .post(
            "/api/invitations/" + invitation,
            Map.of("username", newName(), "password", local.password()))
        .expect(403);
  }

  private void restartWith(String signUp, String requiredGroup) {
    var changed = new HashMap<>(settings);
    changed.putAll(Map.of("TINYHOP_SIGNUP", signUp, "TINYHOP_OIDC_REQUIRED_GROUP", requiredGroup));
    Stacks.restartWith(stack, "auth-service", changed);
  }

  /** Returns the invitation's token. */
  private static String invite(Client sender, String address) {
    return sender
        .post(
            Team.madeBy(sender).path() + "/invitations", Map.of("role", "viewer", "email", address))
        .expect(201)
        .text("/token");
  }

  /** The browser of someone who has opened an invitation's link. */
  private CookieBrowser holding(String token, String username) {
    CookieBrowser browser = browserOf(username);
    browser.send("GET", at("/api/invitations/" + token), "").expect(200);
    return browser;
  }

  /** Signs in, and returns the account. */
  private Reply signedIn(CookieBrowser browser) {
    assertThat(browser.go(login())).isEqualTo(at("/app/"));
    return browser.send("GET", at("/api/me"), "").expect(200);
  }

  private void assertRefused(CookieBrowser browser, URI start, String cause) {
    URI end = browser.go(start);
    assertThat(end.getPath() + "?" + end.getQuery()).startsWith("/app/signin?refused=" + cause);
    browser.send("GET", end.resolve("/api/me"), "").expect(401);
  }

  private static URI tampered(URI address, String parameter) {
    return URI.create(address.toString().replaceFirst("([?&]" + parameter + "=)", "$1x"));
  }

  private URI newDomain() {
    String host = newName() + ".test";
    admin().put("/api/admin/domains/" + host, Map.of()).expect(200);
    return URI.create("http://" + host + ":" + stack.address().getPort() + "/");
  }

  private String newPerson() {
    return personIn(STAFF);
  }

  private String personIn(String... groups) {
    String name = newName();
    keycloak.addPerson(name, addressOf(name), List.of(groups));
    return name;
  }

  private static String addressOf(String name) {
    return name + "@example.org";
  }

  private static String newName() {
    return "sso-" + UUID.randomUUID();
  }

  private CookieBrowser browserOf(String username) {
    return new CookieBrowser(
        username, Set.of(stack.address().getPort(), keycloak.address().getPort()));
  }

  private URI login() {
    return at("/api/oidc/login");
  }

  private URI at(String path) {
    return URI.create(stack.address() + path);
  }
}
