package io.tinyhop.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.Document;

/** A RabbitMQ node that shares no file, port or name server with any other on the machine. */
public record RabbitMq(Home home, StorePassword password) implements Store {
  // Idle schedulers spin by default, which takes processor time from the redirects.
  private static final String ERLANG_OPTIONS =
      "+sbwt none +sbwtdcpu none +sbwtdio none -start_epmd false -kernel inet_dist_use_interface {127,0,0,1}";

  public RabbitMq(Home home) {
    this(home, StorePassword.NONE);
  }

  @Override
  public String name() {
    return "rabbitmq";
  }

  @Override
  public List<Integer> ports() {
    return List.of(port(), distributionPort());
  }

  @Override
  public String url() {
    return "amqp://guest:" + guestPassword() + "@" + Ports.HOST + ":" + port();
  }

  @Override
  public List<Server> companions() {
    return List.of(new Epmd(home));
  }

  @Override
  public Launch prepare() throws IOException {
    Path data = home.data(name());
    Path configuration =
        Files.writeString(
            data.resolve("rabbitmq.conf"),
            """
        listeners.tcp.1 = %s:%s
        log.console = true
        log.console.use_colors = off
        log.file = false
        """
                    .formatted(Ports.HOST, port())
                + userSettings(data));
    var environment = new HashMap<>(password.mark());
    environment.put("HOME", data.toString());
    environment.put("ERL_EPMD_ADDRESS", Ports.HOST);
    environment.put("ERL_EPMD_PORT", Integer.toString(new Epmd(home).port()));
    environment.put("RABBITMQ_NODENAME", "tinyhop@localhost");
    environment.put("RABBITMQ_DIST_PORT", Integer.toString(distributionPort()));
    environment.put("RABBITMQ_CONFIG_FILE", configuration.toString());
    environment.put("RABBITMQ_ENABLED_PLUGINS_FILE", data.resolve("plugins").toString());
    environment.put("RABBITMQ_MNESIA_BASE", data.resolve("queues").toString());
    environment.put("RABBITMQ_LOG_BASE", data.toString());
    environment.put("RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", ERLANG_OPTIONS);
    // Its tables for a million processes would be filled in at the start.
    environment.put("RABBITMQ_MAX_NUMBER_OF_PROCESSES", "32768");
    environment.put("ERL_MAX_PORTS", "8192");
    // Makes the start script become the Erlang VM, so that the pid is the server's.
    environment.put("RUNNING_UNDER_SYSTEMD", "true");
    return new Launch(
        List.of(Toolchain.program("rabbitmq-server").toString()), environment, List.of());
  }

  /** RabbitMQ opens its listener as the last step of starting. */
  @Override
  public boolean isHealthy() {
    return Probe.accepts(port());
  }

  /** Definitions are read at every start, where default_pass would count only at the first. */
  private String userSettings(Path data) throws IOException {
    Path file = data.resolve("definitions.json");
    if (!password.isSet() && !Files.exists(file)) {
      return "";
    }
    Home.writeSecret(
        file,
        new Document("vhosts", List.of(Map.of("name", "/")))
            .append(
                "users",
                List.of(
                    Map.of(
                        "name",
                        "guest",
                        "password",
                        guestPassword(),
                        "tags",
                        List.of("administrator"))))
            .append(
                "permissions",
                List.of(
                    Map.of(
                        "user",
                        "guest",
                        "vhost",
                        "/",
                        "configure",
                        ".*",
                        "write",
                        ".*",
                        "read",
                        ".*")))
            .toJson());
    return "definitions.import_backend = local_filesystem\ndefinitions.local.path = definitions.json\n";
  }

  private String guestPassword() {
    return password.isSet() ? password.text() : "guest";
  }

  private int port() {
    return home.port(name());
  }

  private int distributionPort() {
    return home.port(name() + ".distribution");
  }
}
