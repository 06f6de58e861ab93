package io.tinyhop.stacks;

import io.tinyhop.servers.Launch;
import io.tinyhop.servers.Probe;
import io.tinyhop.servers.Server;
import java.util.List;
import java.util.Map;

/** A server that is ready once its first port answers. */
public record Program(
    String name, List<Integer> ports, List<String> command, Map<String, String> environment)
    implements Server {

  @Override
  public Launch prepare() {
    return new Launch(command, environment, List.of());
  }

  @Override
  public boolean isHealthy() {
    return ports.isEmpty() || Probe.accepts(ports.getFirst());
  }
}
