package io.tinyhop.production;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.sun.net.httpserver.HttpServer;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import io.tinyhop.runner.SettingsFile;
import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.Probe;
import io.tinyhop.servers.ReplicaSet;
import io.tinyhop.servers.Toolchain;
import io.tinyhop.stacks.Commands;
import io.tinyhop.stacks.Companions;
import io.tinyhop.stacks.Pebble;
import io.tinyhop.stacks.Program;
import io.tinyhop.stacks.SelfSigned;
import io.tinyhop.testing.Checkout;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.interfaces.ECPublicKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One public server, from {@code setup} to its shutdown. Each step builds on those before. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FirstDayTest {

  private static final Path FOLDER = Checkout.root().resolve("tests/system/target/first-day");
  private static final String HOST = "go.tinyhop.test";
  private static final String PASSWORD = "a $ecret with \"marks\" #1";
  private static final Duration CERTIFICATE_LIFE = Duration.ofMinutes(10);

  private final int port = Ports.free();
  private final int tlsPort = Ports.free();
  private Companions companions;
  private CountryServer countries;
  private Pebble pebble;
  private Operator operator;
  private Stack stack;
  private Process serve;
  private Client admin;
  private Link link;
  private Path ownCertificate;
  private ProcessHandle hung;

  @BeforeAll
  void setUpAndServe() throws Exception {
    assumeTrue(Pebble.isInstalled(), "Pebble is not on PATH");
    org.assertj.core.util.Files.delete(FOLDER.resolve("home").toFile());
    companions = new Companions("first-day-companions");
    countries = new CountryServer();
    Path scratch = Files.createTempDirectory("tinyhop-first-day");
    SelfSigned.write(
        "the operator's own", "127.0.0.1", scratch.resolve("own.key"), scratch.resolve("own.pem"));
    pebble = new Pebble(scratch.resolve("pebble"), companions.supervisor());
    var environment = new HashMap<>(pebble.settings());
    environment.putAll(
        Map.of(
            "TINYHOP_LISTEN",
            "127.0.0.1",
            "TINYHOP_PORT",
            "" + port,
            "TINYHOP_TLS_PORT",
            "" + tlsPort,
            "TINYHOP_QUICK_START",
            "on",
            "TINYHOP_REDIRECTS_FIRST",
            "off",
            "TINYHOP_BACKUP_SCHEDULE",
            "*/10 * * * * ?",
            "TINYHOP_BACKUP_KEEP",
            "2",
            "TINYHOP_COUNTRY_DOWNLOAD",
            "on",
            "TINYHOP_COUNTRY_SOURCE",
            countries.address(),
            // So that the doctor asks no real name server.
            "JDK_JAVA_OPTIONS",
            "-Djdk.net.hosts.file="
                + Files.writeString(
                    scratch.resolve("hosts"), "127.0.0.1 localhost " + HOST + " second.test\n")));
    environment.put("TINYHOP_TLS_KEY_FILE", scratch.resolve("own.key").toString());
    environment.put("TINYHOP_TLS_CERTIFICATE_FILE", scratch.resolve("own.pem").toString());
    ownCertificate = scratch.resolve("own.pem");
    operator =
        new Operator(
            Operator.releaseIn(scratch.resolve("release")), FOLDER.resolve("home"), environment);

    operator
        .run(
            "setup",
            "--domain",
            "https://GO.tinyhop.test/",
            "--email=ops@tinyhop.test",
            "--admin-password-file",
            Files.writeString(scratch.resolve("password"), PASSWORD + "\r\n").toString())
        .succeeded();
    stack = operator.stack();
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    serve = operator.command("serve").redirectOutput(FOLDER.resolve("serve.log").toFile()).start();
    within(180).until(() -> stack.names().stream().allMatch(stack::isHealthy));
    String token =
        within(30)
            .until(
                () -> direct("auth-service").signIn("admin", PASSWORD),
                reply -> reply.status() == 200)
            .text("/token");
    admin = direct("link-service").withToken(token);
    link = admin.create("https://example.com/first-day");
  }

  @AfterAll
  void stop() {
    if (serve != null) {
      serve.destroy();
      serve.onExit().join();
      stack.down();
      companions.close();
      countries.close();
    }
  }

  @Test
  @Order(1)
  void theDefaultsAreSafe() throws Exception {
    Path file = SettingsFile.in(operator.home()).file();
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(SettingsFile.in(operator.home()).read())
        .containsEntry("TINYHOP_PORT", "80")
        .containsEntry("TINYHOP_TLS_PORT", "443");
    assertThat(link.shortUrl()).isEqualTo("https://" + HOST + "/" + link.code());
    direct("auth-service").signUp("A", "someone", PASSWORD).expect(403);

    assertThat(Probe.replies(stack.port("redis-cache"), "PING\r\n", "-NOAUTH")).isTrue();
    assertThat(Probe.replies(stack.port("redis-limits"), "PING\r\n", "-NOAUTH")).isTrue();
    try (MongoClient mongo =
        MongoClients.create(ReplicaSet.url("127.0.0.1", stack.port("mongodb")))) {
      assertThatThrownBy(() -> mongo.getDatabase("tinyhop").getCollection("links").countDocuments())
          .hasMessageContaining("Unauthorized");
    }
    var guest =
        new Operator(
            operator.distribution(),
            operator.home(),
            Map.of(
                "TINYHOP_RABBITMQ_URL", "amqp://guest:guest@127.0.0.1:" + stack.port("rabbitmq")));
    assertThat(guest.run("replay").refused()).contains("ACCESS_REFUSED");
    String storePassword = stack.setting("TINYHOP_STORE_PASSWORD", "");
    for (String name : stack.names()) {
      assertThat(Files.readString(stack.log(name)) + stack.process(name).orElseThrow().info())
          .as(name)
          .doesNotContain(storePassword, PASSWORD);
    }

    assertThat(operator.run("setup").refused()).contains("exists already");
    assertThat(operator.run("up").refused()).contains("serve is running");
    assertThat(operator.run("serve").refused()).contains("serve is running");
  }

  @Test
  @Order(2)
  void theFirstCertificateComesOnceTheAuthorityIsUp() throws Exception {
    within(30)
        .until(() -> certificate(HOST).path("problem").asText().contains("cannot be reached"));
    assertThat(certificate(HOST).get("state").asText()).isEqualTo("failed");
    assertThat(operator.run("doctor").refused()).containsPattern("FAULT +certificate +" + HOST);

    assertThat(
            Commands.run(
                Map.of(),
                "curl",
                "-sS",
                "--noproxy",
                "*",
                "--cacert",
                ownCertificate.toString(),
                "--head",
                "https://127.0.0.1:" + tlsPort + "/" + link.code()))
        .contains(link.url());

    pebble.start(port, CERTIFICATE_LIFE);

    within(60).until(() -> visit(HOST, "127.0.0.1").equals("2 302 " + link.url()));
    assertThat(certificate(HOST).get("state").asText()).isEqualTo("valid");
    assertThat(served(HOST.toUpperCase(Locale.ROOT)))
        .isEqualTo(served(HOST))
        .isNotEqualTo(served("unknown.test"));
    assertThat(
            CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(served(HOST).getBytes(UTF_8)))
                .getPublicKey())
        .isInstanceOfSatisfying(
            ECPublicKey.class,
            key -> assertThat(key.getParams().getOrder().bitLength()).isEqualTo(256));
    assertThat(served("unknown.test")).isEqualTo(Files.readString(ownCertificate).strip());
    assertThat(
            new Client(URI.create("http://127.0.0.1:" + port))
                .get("/x?y")
                .expect(308)
                .header("Location"))
        .isEqualTo("https://127.0.0.1:" + tlsPort + "/x?y");
    within(30)
        .untilAsserted(
            () -> assertThat(operator.run("doctor").succeeded()).doesNotContain("note "));

    admin.put("/api/admin/domains/" + HOST, Map.of("alsoKnownAs", List.of("go"))).expect(200);
    var plain = new Client(URI.create("http://127.0.0.1:" + port));
    assertThat(plain.withHeader("Host", "go").get("/hr?a=1").expect(307).header("Location"))
        .isEqualTo("https://" + HOST + "/hr?a=1");
    assertThat(
            plain.withHeader("Host", "other").get("/" + link.code()).expect(308).header("Location"))
        .isEqualTo("https://other:" + tlsPort + "/" + link.code());

    // Its minute passes beside the next steps.
    hung = stack.process("redis-limits").orElseThrow();
    Commands.run(Map.of(), "sh", "-c", "kill -STOP " + hung.pid());
  }

  @Test
  @Order(3)
  void onlyAGatewayGetsTheKeys() {
    direct("link-service").get("/internal/certificates").expect(404);
    admin.get("/internal/certificates").expect(404);
    String secret = stack.setting("TINYHOP_GATEWAY_SECRET", "");
    assertThat(direct("link-service").withToken(secret).get("/internal/certificates").body())
        .contains("PRIVATE KEY");
    assertThat(
            curl(
                HOST,
                "127.0.0.1",
                "/internal/certificates",
                "-H",
                "Authorization: Bearer " + secret))
        .doesNotContain("PRIVATE KEY");
  }

  @Test
  @Order(4)
  void aSecondGatewayAnswersChallengesAndAWrongNameHoldsUpNoOther() throws Exception {
    var second = new HashMap<>(stack.environment("gateway"));
    second.putAll(
        Map.of(
            "TINYHOP_GATEWAY_LISTEN",
            "127.0.0.3:" + port,
            "TINYHOP_GATEWAY_TLS_LISTEN",
            "127.0.0.3:" + tlsPort,
            "TINYHOP_GATEWAY_DIR",
            ".",
            "TINYHOP_REDIRECT_SERVERS",
            "127.0.0.1:" + stack.port("redirect-service")));
    companions
        .supervisor()
        .start(
            new Program(
                "gateway", List.of(), List.of("sh", Checkout.root() + "/gateway/start"), second));
    HttpServer somebodyElse =
        HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.2"), port), 0);
    somebodyElse.start();
    try {
      pebble.point("elsewhere.test", "127.0.0.2");
      pebble.point("second.test", "127.0.0.3");
      admin.put("/api/admin/domains/elsewhere.test", Map.of()).expect(200);
      admin
          .put(
              "/api/admin/domains/second.test",
              Map.of("notFoundRedirect", "https://example.com/second"))
          .expect(200);

      for (String gateway : List.of("127.0.0.1", "127.0.0.3")) {
        within(60)
            .until(() -> visit("second.test", gateway).equals("2 302 https://example.com/second"));
        assertThat(visit(HOST, gateway)).isEqualTo("2 302 " + link.url());
      }
      within(60).until(() -> certificate("elsewhere.test").get("state").asText().equals("failed"));
      assertThat(certificate("elsewhere.test").get("problem").asText()).contains("404");
      assertThat(
              admin
                  .post("/api/admin/domains/elsewhere.test/certificate", Map.of())
                  .expect(200)
                  .text("/nextTryAt"))
          .isNotEmpty();
      assertThat(operator.run("doctor").refused()).containsPattern("FAULT +DNS +elsewhere.test");

      pebble.point("elsewhere.test", "127.0.0.1");
      within(90).until(() -> certificate("elsewhere.test").get("state").asText().equals("valid"));
      admin.delete("/api/admin/domains/elsewhere.test").expect(204);
    } finally {
      somebodyElse.stop(0);
    }
  }

  @Test
  @Order(5)
  void noRequestFailsThroughARenewal() throws Exception {
    String before = served(HOST);
    var renewed = new AtomicBoolean();
    List<CompletableFuture<List<String>>> visitors =
        Stream.of("Connection: close", "Connection: keep-alive")
            .map(
                header ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          List<String> replies = new ArrayList<>();
                          while (!renewed.get()) {
                            curl(
                                    HOST,
                                    "127.0.0.1",
                                    "/" + link.code() + "?[1-200]",
                                    "--http1.1",
                                    "--head",
                                    "-H",
                                    header,
                                    "-o",
                                    "/dev/null",
                                    "-w",
                                    "%{http_code}\\n")
                                .lines()
                                .forEach(replies::add);
                          }
                          return replies;
                        },
                        Thread::startVirtualThread))
            .toList();
    try {
      admin.post("/api/admin/domains/" + HOST + "/certificate?renew=true", Map.of()).expect(200);
      within(90).until(() -> !served(HOST).equals(before));
      assertThat(keyOf(served(HOST))).isNotEqualTo(keyOf(before));
    } finally {
      renewed.set(true);
    }
    visitors.forEach(visitor -> assertThat(Set.copyOf(visitor.join())).containsExactly("302"));
  }

  @Test
  @Order(6)
  void aGatewayStartsWithItsCertificatesWhileNothingCanGiveItAny() {

    String pid = "" + stack.process("link-service").orElseThrow().pid();
    Commands.run(Map.of(), "sh", "-c", "kill -STOP " + pid);
    try {
      ProcessHandle killed = kill("gateway");
      within(20)
          .until(
              () ->
                  isBack("gateway", killed)
                      && visit(HOST, "127.0.0.1").equals("2 302 " + link.url()));
    } finally {
      Commands.run(Map.of(), "sh", "-c", "kill -CONT " + pid);
    }
    pebble.stop();
  }

  @Test
  @Order(7)
  void nothingIsOrderedWhileNobodyCouldAnswer() throws Exception {
    String pid = "" + stack.process("link-service").orElseThrow().pid();
    Commands.run(Map.of(), "sh", "-c", "kill -STOP " + pid);
    try (MongoClient mongo = MongoClients.create(stack.setting("TINYHOP_MONGODB_URL", ""))) {
      Thread.sleep(Duration.ofSeconds(8)); // Until its sign of life has run out.
      mongo
          .getDatabase("tinyhop")
          .getCollection("domains_v3")
          .insertOne(new Document("_id", "late.test"));
      within(20)
          .during(Duration.ofSeconds(7))
          .until(() -> !Files.readString(stack.log("expiry-job")).contains("late.test"));
    } finally {
      Commands.run(Map.of(), "sh", "-c", "kill -CONT " + pid);
    }
    within(30).until(() -> Files.readString(stack.log("expiry-job")).contains("late.test"));
  }

  @Test
  @Order(7)
  void clicksGetTheirCountryFromTheDownloadedDatabase() {
    Link counted = admin.create("https://example.com/countries");
    within(60)
        .untilAsserted(
            () -> {
              direct("redirect-service")
                  .withUserAgent("curl/8")
                  .withHeader("X-Real-IP", "100.64.0.1")
                  .visit(counted.code())
                  .expect(302);
              Reply stats = admin.get("/api/links/" + counted.code() + "/stats");
              assertThat(stats.json().get("countries").findValuesAsText("name")).contains("FR");
              assertThat(stats.text("/countriesCredit/url")).isEqualTo("https://db-ip.com");
            });
  }

  @Test
  @Order(7)
  void theStartCacheIsMadeFromAWholeStart() {
    Path folder = FOLDER.resolve("home/data/start-cache");
    within(180)
        .untilAsserted(
            () ->
                assertThat(folder)
                    .isDirectoryContaining("glob:**.aot")
                    .isDirectoryContaining("glob:**.aot.whole"));

    assertThat(FOLDER.resolve("home/logs/redirect-service-0.log"))
        .content()
        .containsSubsequence("started in", "stopped in");
  }

  @Test
  @Order(8)
  void whateverHangsOrIsKilledComesBack() {
    within(120).until(() -> isBack("redis-limits", hung));
    assertThat(FOLDER.resolve("serve.log")).content().containsOnlyOnce("has not answered");
    stack.names().stream()
        .collect(Collectors.toMap(name -> name, this::kill))
        .forEach((name, killed) -> within(120).until(() -> isBack(name, killed)));
    within(60).until(() -> direct("redirect-service").get("/api/health/all").status() == 200);
    assertThat(admin.link(link.code()).url()).isEqualTo(link.url());
  }

  @Test
  @Order(9)
  void aLogIsCutAndItsEndKept() throws IOException {
    Path log = stack.log("redis-cache");
    Files.writeString(log, "x".repeat(11 << 20), StandardOpenOption.APPEND);

    within(20).until(() -> Files.size(log) < 1 << 20);
    assertThat(Files.size(log.resolveSibling("redis-cache.log.1"))).isGreaterThan(11 << 20);
  }

  @Test
  @Order(10)
  void theUnitIsSound(@TempDir Path folder) throws Exception {
    assumeTrue(Toolchain.has("systemd-analyze"), "systemd-analyze is not on PATH");
    var quiet = new Operator(operator.distribution(), Path.of("/srv/100% \"odd\" home"), Map.of());
    assertThat(quiet.run("service", "--user", "root").refused()).contains("not run as root");
    Path unit =
        Files.writeString(
            folder.resolve("tinyhop.service"),
            quiet.run("service", "--user", "daemon").succeeded());

    assertThat(Commands.run(Map.of(), "systemd-analyze", "verify", unit.toString()))
        .doesNotContain("tinyhop.service");
  }

  @Test
  @Order(11)
  void aSignalStopsEverythingAndAScheduledBackupRestores() throws Exception {
    Path backups = operator.home().resolve("backups");
    Path foreign = Files.writeString(backups.resolve("tinyhop-mine.backup"), "not Tinyhop's");
    List<Path> before = backupsIn(backups);
    within(90)
        .until(
            () -> backupsIn(backups), now -> now.size() == 2 && Collections.disjoint(now, before));
    assertThat(foreign).exists();
    Path file = Files.copy(backupsIn(backups).getLast(), operator.home().resolve("chosen"));
    Link later = admin.create("https://example.com/later");
    assertThat(operator.run("restore", "--replace", file.toString()).refused())
        .contains("serve is running");

    serve.destroy();
    assertThat(serve.waitFor()).isZero();
    assertThat(stack.names()).noneMatch(name -> stack.process(name).isPresent());

    operator.run("restore", "--replace", file.toString()).succeeded();
    stack.start("mongodb");
    stack.start("link-service");
    assertThat(admin.link(link.code()).url()).isEqualTo(link.url());
    admin.get("/api/links/" + later.code()).expect(404);
  }

  private static List<Path> backupsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith("Z.backup")).sorted().toList();
    }
  }

  private ProcessHandle kill(String name) {
    ProcessHandle process = stack.process(name).orElseThrow();
    process.destroyForcibly();
    return process;
  }

  private boolean isBack(String name, ProcessHandle killed) {
    return stack.process(name).filter(now -> !now.equals(killed)).isPresent()
        && stack.isHealthy(name);
  }

  private JsonNode certificate(String host) {
    return admin
        .get("/api/admin/domains")
        .expect(200)
        .json()
        .get("items")
        .valueStream()
        .filter(domain -> domain.get("host").asText().equals(host))
        .findFirst()
        .orElseThrow()
        .get("certificate");
  }

  /** The certificate for a name, as PEM. curl would send the name in lower case. */
  private String served(String name) {
    String output =
        Commands.run(
            Map.of(),
            "sh",
            "-c",
            "\"$0\" s_client -connect 127.0.0.1:"
                + tlsPort
                + " -servername "
                + name
                + " </dev/null",
            Toolchain.program("openssl").toString());
    return Pattern.compile("(?s)-+BEGIN CERT.*?END CERTIFICATE-+")
        .matcher(output)
        .results()
        .findFirst()
        .orElseThrow()
        .group();
  }

  private static PublicKey keyOf(String pem) throws CertificateException {
    return CertificateFactory.getInstance("X.509")
        .generateCertificate(new ByteArrayInputStream(pem.getBytes(UTF_8)))
        .getPublicKey();
  }

  private String visit(String host, String gateway) {
    return curl(
        host,
        gateway,
        "/" + link.code(),
        "-o",
        "/dev/null",
        "-w",
        "%{http_version} %{http_code} %{redirect_url}");
  }

  /** Trusts the authority alone, and checks the host's name. */
  private String curl(String host, String gateway, String path, String... options) {
    var command =
        new ArrayList<>(
            List.of(
                "curl",
                "-sS",
                "--noproxy",
                "*",
                "--cacert",
                pebble.root().toString(),
                "--resolve",
                host + ":" + tlsPort + ":" + gateway));
    command.addAll(List.of(options));
    command.add("https://" + host + ":" + tlsPort + path);
    return Commands.run(Map.of(), command.toArray(String[]::new));
  }

  private Client direct(String service) {
    return new Client(URI.create("http://127.0.0.1:" + stack.port(service)));
  }

  private static ConditionFactory within(int seconds) {
    return await()
        .atMost(Duration.ofSeconds(seconds))
        .pollInterval(Duration.ofMillis(500))
        .ignoreExceptionsInstanceOf(Throwable.class);
  }
}
