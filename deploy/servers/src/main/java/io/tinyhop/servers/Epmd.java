package io.tinyhop.servers;

import java.util.List;

/** Erlang's name server. Left to itself, RabbitMQ starts a shared one that never stops. */
public record Epmd(Home home) implements Server {
  @Override
  public String name() {
    return "epmd";
  }

  @Override
  public List<Integer> ports() {
    return List.of(port());
  }

  @Override
  public Launch prepare() {
    return new Launch(
        List.of(
            Toolchain.program("epmd").toString(),
            "-address",
            Ports.HOST,
            "-port",
            Integer.toString(port())));
  }

  @Override
  public boolean isHealthy() {
    return Probe.accepts(port());
  }

  public int port() {
    return home.port(name());
  }
}
