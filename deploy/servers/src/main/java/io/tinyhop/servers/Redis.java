package io.tinyhop.servers;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Redis in one of its two roles. */
public record Redis(Home home, String name, List<String> options, StorePassword password)
    implements Store {
  /** Evicts what is least used, and forgets everything when it stops. */
  public static Redis cache(Home home) {
    return new Redis(
        home,
        "redis-cache",
        List.of("--maxmemory", "512mb", "--maxmemory-policy", "allkeys-lru"),
        StorePassword.NONE);
  }

  /** Evicts nothing, and keeps its keys across restarts. */
  public static Redis limits(Home home) {
    return new Redis(
        home,
        "redis-limits",
        List.of("--maxmemory-policy", "noeviction", "--appendonly", "yes"),
        StorePassword.NONE);
  }

  public Redis with(StorePassword newPassword) {
    return new Redis(home, name, options, newPassword);
  }

  @Override
  public List<Integer> ports() {
    return List.of(port());
  }

  @Override
  public String url() {
    return "redis://"
        + (password.isSet() ? ":" + password.text() + "@" : "")
        + Ports.HOST
        + ":"
        + port();
  }

  @Override
  public Launch prepare() throws IOException {
    var command =
        new ArrayList<>(
            List.of(
                Toolchain.program("redis-server").toString(),
                "--bind",
                Ports.HOST,
                "--port",
                Integer.toString(port()),
                "--save",
                ""));
    command.addAll(options);
    if (password.isSet()) {
      command.add(
          1,
          Home.writeSecret(
                  home.data(name).resolve("password.conf"), "requirepass " + password.text() + "\n")
              .toString());
    }
    return new Launch(command, password.mark(), List.of());
  }

  @Override
  public boolean isHealthy() {
    return Probe.replies(port(), "PING\r\n", password.isSet() ? "-NOAUTH" : "+PONG");
  }

  private int port() {
    return home.port(name);
  }
}
