package io.tinyhop.deploy;

import io.tinyhop.servers.Epmd;
import io.tinyhop.servers.Home;
import io.tinyhop.servers.Launch;
import io.tinyhop.servers.RabbitMq;
import io.tinyhop.servers.Supervisor;
import io.tinyhop.stacks.Commands;
import io.tinyhop.stacks.Program;
import io.tinyhop.stacks.SelfSigned;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The containers of stack.yml as processes, each on a loopback address of its own. They get the
 * stack's commands, files, settings and secrets, with only names and folders exchanged.
 */
final class Rehearsal implements AutoCloseable {

  private static final Path FOLDER = Checkout.root().resolve("tests/system/target/rehearsal");
  private static final Path SECRETS = FOLDER.resolve("secrets");
  private static final Pattern COPY = Pattern.compile("(?m)^COPY (?:--\\S+ )*(.+) (\\S+)$");
  private static final Pattern MEMBER =
      Pattern.compile("(?:tasks\\.)?([a-z-]+(?:-\\d)?)(?=:\\d{4})");

  private final Map<String, Container> containers = new LinkedHashMap<>();
  private final Map<String, String> addresses = new HashMap<>();
  private final Home home;
  private final Supervisor supervisor;

  Rehearsal() throws IOException {
    org.assertj.core.util.Files.delete(FOLDER.toFile());
    home = new Home(FOLDER);
    supervisor = new Supervisor(home);
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    for (Container container : Container.in("stack.yml")) {
      containers.put(container.name(), container);
      addresses.put(container.name(), "127.0.7." + containers.size());
    }
    for (String part : List.of("secrets", "dns", "bin")) {
      Files.createDirectories(FOLDER.resolve(part));
    }
    // Swarm's DNS, which lists a service only while it runs, and its store of secrets.
    script("getent", "cat " + FOLDER + "/dns/\"$2\" 2>/dev/null");
    script(
        "docker", "[ \"$2\" != create ] || (umask 077 && cat >" + SECRETS + "/\"${5#tinyhop_}\")");
    Files.writeString(
        FOLDER.resolve("hosts"),
        "127.0.0.1 localhost\n"
            + named("rabbitmq-.").stream()
                .map(node -> address(node) + " rabbitmq\n")
                .collect(Collectors.joining()));
    Commands.run(
        Map.of("PATH", path()),
        Container.inDeployFolder("create-secrets").toString(),
        adminPassword().toString());
    for (String url : List.of("mongodb_url", "redis_cache_url", "redis_limits_url")) {
      Files.writeString(SECRETS.resolve(url), here(Files.readString(SECRETS.resolve(url))));
    }
    SelfSigned.write("tinyhop", address("gateway"), secret("tls_key"), secret("tls_certificate"));
  }

  String address(String name) {
    return addresses.get(name);
  }

  Path secret(String name) {
    return SECRETS.resolve(name);
  }

  Path adminPassword() {
    return FOLDER.resolve("admin-password");
  }

  List<String> named(String pattern) {
    return containers.keySet().stream()
        .filter(name -> name.matches(pattern) && !name.equals("mongodb-setup"))
        .toList();
  }

  boolean isOnNode(String name, int node) {
    return containers.get(name).text("/deploy/placement/constraints/0").contains("data-" + node);
  }

  /** Does not wait, as Swarm would not. */
  void launch(String name) throws IOException {
    Container container = containers.get(name);
    Map<String, String> environment = environmentOf(name);
    List<String> command =
        new ArrayList<>(
            container
                .definition()
                .path("command")
                .valueStream()
                .map(word -> here(word.asText()))
                .toList());
    if (name.startsWith("mongodb")) {
      command.set(command.indexOf("--bind_ip_all"), "--bind_ip=" + address(name));
      command.addAll(List.of("--dbpath=.", "--nounixsocket", "--wiredTigerCacheSizeGB=0.25"));
    } else if (name.startsWith("redis")) {
      command.set(command.indexOf("/start"), Container.inDeployFolder("redis/start").toString());
      command.addAll(List.of("--bind", address(name), "--bind-source-addr", address(name)));
      environment.putAll(Map.of("PATH", path(), "TMPDIR", home.data(name).toString()));
    } else if (name.startsWith("rabbitmq")) {
      command = broker(name, environment);
    } else if (name.equals("gateway")) {
      copyImage(name, "gateway");
      environment.putAll(
          Map.of(
              "TINYHOP_GATEWAY_DIR",
              "run",
              "TINYHOP_GATEWAY_LISTEN",
              address(name) + ":8080",
              "TINYHOP_GATEWAY_TLS_LISTEN",
              address(name) + ":8443"));
      command = List.of("sh", "gateway/start");
    } else {
      copyImage(name, "service");
      environment.putAll(
          Map.of(
              "TINYHOP_HTTP_HOST",
              address(name),
              "JDK_JAVA_OPTIONS",
              "-XX:TieredStopAtLevel=1 -Djdk.net.hosts.file=" + FOLDER.resolve("hosts")));
      command = List.of("java", "@jvm.options", "-jar", "quarkus-run.jar");
    }
    Files.writeString(FOLDER.resolve("dns").resolve(name), address(name) + " " + name + "\n");
    supervisor.launch(new Program(name, List.of(), command, environment));
  }

  String setUpMongoDb() throws IOException {
    Map<String, String> environment = environmentOf("mongodb-setup");
    environment.put("HOME", home.data("mongodb-setup").toString());
    // Else it would report to its makers, and ask them for a newer version.
    Files.writeString(
        Files.createDirectories(home.data("mongodb-setup").resolve(".mongodb/mongosh"))
            .resolve("config"),
        "{\"enableTelemetry\": false, \"updateURL\": \"\", \"snippetAutoload\": false, \"snippetIndexSourceURLs\": \"\"}");
    return Commands.run(
        environment,
        "mongosh",
        "--quiet",
        "--nodb",
        "--file",
        Container.inDeployFolder("mongodb/setup.js").toString());
  }

  /**
   * The image's own copy of a ./tinyhop command, with the secrets that deploy/swarm-run gives it.
   */
  String runInImage(String... arguments) {
    var command = new ArrayList<>(List.of("sh", home.data("expiry-job") + "/run"));
    command.addAll(List.of(arguments));
    return Commands.run(
        Map.of(
            "TMPDIR",
            FOLDER.toString(),
            "JDK_JAVA_OPTIONS",
            "-Djdk.net.hosts.file=" + FOLDER.resolve("hosts"),
            "TINYHOP_MONGODB_URL_FILE",
            secret("mongodb_url").toString(),
            "TINYHOP_RABBITMQ_URL_FILE",
            secret("rabbitmq_url").toString()),
        command.toArray(String[]::new));
  }

  void kill(List<String> names) throws IOException {
    for (String name : names) {
      Files.deleteIfExists(FOLDER.resolve("dns").resolve(name));
      supervisor
          .process(name)
          .ifPresent(
              process ->
                  Stream.concat(process.descendants().toList().stream(), Stream.of(process))
                      .forEach(ProcessHandle::destroyForcibly));
    }
    supervisor.stop(names);
  }

  @Override
  public void close() {
    try {
      kill(supervisor.started());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Three nodes on one machine share a host name, so theirs differ before the @. */
  private List<String> broker(String name, Map<String, String> environment) throws IOException {
    Path data = home.data(name);
    Home.writeSecret(data.resolve(".erlang.cookie"), Files.readString(secret("rabbitmq_cookie")));
    String cluster =
        Files.readString(Container.inDeployFolder("rabbitmq/cluster.conf"))
            .replaceAll("rabbit@(rabbitmq-\\d)", "$1@localhost");
    Files.writeString(
        data.resolve("node.conf"),
        cluster
            + Files.readString(secret("rabbitmq_config"))
            + "listeners.tcp.1 = "
            + address(name)
            + ":5672\nlog.console = true\n");
    supervisor.start(new Epmd(home));
    Launch lone = new RabbitMq(home).prepare();
    environment.putAll(lone.environment());
    environment.putAll(
        Map.of(
            "HOME",
            data.toString(),
            "RABBITMQ_NODENAME",
            name + "@localhost",
            "RABBITMQ_DIST_PORT",
            "" + home.port(name),
            "RABBITMQ_CONFIG_FILE",
            data + "/node.conf",
            "RABBITMQ_MNESIA_BASE",
            data + "/queues"));
    return lone.command();
  }

  /** Carries out the Dockerfile's COPY lines, from the built checkout. */
  private void copyImage(String name, String stage) throws IOException {
    for (MatchResult copy :
        COPY.matcher(Image.named(stage).instructions().replace("${SERVICE}", name))
            .results()
            .toList()) {
      Path target = home.data(name).resolve(copy.group(2).replace("/opt/tinyhop/", ""));
      Files.createDirectories(copy.group(2).endsWith("/") ? target : target.getParent());
      for (String source :
          Pattern.compile(" ").splitAsStream(copy.group(1).replace("/checkout/", "")).toList()) {
        Commands.run(
            Map.of(),
            "cp",
            "-R",
            Checkout.root() + "/" + source + (source.endsWith("/") ? "." : ""),
            target.toString());
      }
    }
  }

  private Map<String, String> environmentOf(String name) throws IOException {
    Map<String, String> environment = containers.get(name).environment();
    environment.replaceAll(
        (_, value) ->
            here(value)
                .replace("{{.Service.Name}}", name)
                .replace("{{.Task.Slot}}", "1")
                .replaceFirst("\\$\\{TINYHOP_BASE_URL.*", "https://" + address("gateway") + ":8443")
                .replaceFirst("\\$\\{\\w+:-(.*)}", "$1"));
    return environment;
  }

  private String here(String text) {
    return MEMBER
        .matcher(
            text.replace("/run/secrets", SECRETS.toString())
                .replaceFirst("^/var/", FOLDER + "/var/"))
        .replaceAll(name -> addresses.getOrDefault(name.group(1), name.group()));
  }

  private static void script(String name, String line) throws IOException {
    Files.setPosixFilePermissions(
        Files.writeString(FOLDER.resolve("bin").resolve(name), "#!/bin/sh\n" + line + "\n"),
        PosixFilePermissions.fromString("rwx------"));
  }

  private static String path() {
    return FOLDER.resolve("bin") + ":" + System.getenv("PATH");
  }
}
