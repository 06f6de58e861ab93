package io.tinyhop.model;

import static org.awaitility.Awaitility.await;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import io.tinyhop.client.Client;
import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Ports;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** A stack with a quick purge, and what its worlds share. */
final class Installation implements AutoCloseable {
  static final String ADMIN = "admin";
  static final String STRANGER = "stranger";

  final Client anyone;
  private final Stack stack;

  /** Of every account. */
  final String password = UUID.randomUUID().toString();

  private final Map<String, String> tokens = new ConcurrentHashMap<>();
  private final Set<String> domains = ConcurrentHashMap.newKeySet();

  /** The optimising compiler pays for itself only in a long run. */
  Installation(String name, boolean runsLong) throws IOException {
    Path home = Checkout.root().resolve("tests/system/target/" + name);
    if (Files.exists(home)) {
      MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    stack =
        new Stack(
            Checkout.root(),
            home,
            Map.of(
                "TINYHOP_QUICK_START",
                runsLong ? "off" : "on",
                "TINYHOP_REDIRECTS_FIRST",
                "off",
                "TINYHOP_PORT",
                String.valueOf(Ports.free()),
                "TINYHOP_LIMITS",
                "off",
                "TINYHOP_SIGNUP",
                "closed",
                "TINYHOP_ADMIN_USERNAME",
                ADMIN,
                "TINYHOP_ADMIN_PASSWORD",
                password,
                "TINYHOP_OUTBOUND_ALLOW",
                Inboxes.ADDRESS + "/32",
                "TINYHOP_PURGE_CRON",
                "* * * * * ?",
                "TINYHOP_PURGE_AFTER",
                Model.PURGE_AFTER.toSeconds() + "s"));
    Runtime.getRuntime().addShutdownHook(new Thread(stack::down));
    anyone = new Client(stack.address()).withUserAgent("curl/8.5.0");
  }

  void start(Predicate<String> isNeeded) {
    List<String> parts = stack.names().stream().filter(isNeeded).toList();
    parts.forEach(stack::launch);
    parts.forEach(stack::start);
    await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(() -> signIn(ADMIN));
    provideAccount(STRANGER);
  }

  String tokenOf(String username) {
    return tokens.get(username);
  }

  Client admin() {
    return anyone.withToken(tokenOf(ADMIN));
  }

  void signIn(String username) {
    tokens.put(username, anyone.signIn(username, password).expect(200).text("/token"));
  }

  void provideAccount(String username) {
    if (!tokens.containsKey(username)) {
      admin()
          .post("/api/admin/users", Map.of("username", username, "password", password))
          .expect(201);
      admin().patch("/api/admin/users/" + username, Map.of("maxTeams", 1_000_000)).expect(200);
      signIn(username);
    }
  }

  /**
   * As if it were an account of the provider whose last sign-in lies past the grace. No request can
   * do that.
   */
  void letKeysLapse(String username) {
    try (MongoClient mongo =
        MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"))) {
      mongo
          .getDatabase("tinyhop")
          .getCollection("accounts_v3")
          .updateOne(
              Filters.eq(username),
              Updates.combine(
                  Updates.set("outsideIdentity", username),
                  Updates.currentDate("keysLapseAt"),
                  Updates.currentDate("lapseDueAt")));
    }
  }

  void provideDomain(String host) {
    if (!domains.contains(host)) {
      admin().put("/api/admin/domains/" + host, Map.of("ignoreCase", true)).expect(200);
      domains.add(host);
    }
  }

  @Override
  public void close() {
    stack.down();
  }
}
