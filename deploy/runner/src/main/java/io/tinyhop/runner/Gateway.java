package io.tinyhop.runner;

import io.tinyhop.servers.Home;
import io.tinyhop.servers.Launch;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.Probe;
import io.tinyhop.servers.Server;
import io.tinyhop.servers.StackException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Nginx, started by the same script as in the gateway's image.
 *
 * @param moreServers configuration that only a stack of processes has
 */
record Gateway(
    Path distribution,
    Home home,
    int port,
    Map<String, String> settings,
    List<String> scheduler,
    String moreServers)
    implements Server {
  @Override
  public String name() {
    return "gateway";
  }

  @Override
  public List<Integer> ports() {
    return List.of(port);
  }

  @Override
  public Launch prepare() {
    home.keepPort(name(), port);
    var environment = new HashMap<>(settings);
    environment.put("TINYHOP_GATEWAY_LISTEN", listeners(Integer.toString(port)));
    environment.putIfAbsent(
        "TINYHOP_GATEWAY_TLS_LISTEN", listeners(settings.getOrDefault("TINYHOP_TLS_PORT", "8443")));
    environment.put("TINYHOP_GATEWAY_DIR", home.data(name()).toString());
    environment.put("GATEWAY_MORE_SERVERS", moreServers);
    // The services share these cores, and one busy worker does more than two that take turns.
    int workers = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
    environment.putIfAbsent("TINYHOP_GATEWAY_WORKERS", Integer.toString(workers));
    Path start = distribution.resolve("gateway/start");
    return new Launch(
            List.of("sh", start.toString()),
            environment,
            Stream.of("start", "fetch-certificates", "nginx.conf", "console/dist/index.html")
                .map(start::resolveSibling)
                .filter(Files::exists)
                .toList())
        .under(scheduler);
  }

  /**
   * Nginx answers this path itself, whatever the services do. The port is the one it was started
   * on, since {@code status} may be run without TINYHOP_PORT.
   */
  @Override
  public boolean isHealthy() {
    return Probe.answersHttp(home.port(name()), "/q/", 404);
  }

  @Override
  public String wayToMovePorts() {
    return port < 1024
        ? "choose another with TINYHOP_PORT. A port below 1024 needs the unit that ./tinyhop service prints"
        : "choose another with TINYHOP_PORT";
  }

  /** Loopback is always among them, for the check of its health. */
  private String listeners(String onPort) {
    String address = settings.getOrDefault("TINYHOP_LISTEN", Ports.HOST);
    Stream<String> addresses;
    if (address.equals("0.0.0.0")) {
      addresses =
          Files.exists(Path.of("/proc/net/if_inet6"))
              ? Stream.of(address, "[::]")
              : Stream.of(address);
    } else {
      try {
        boolean isV6 = InetAddress.ofLiteral(address) instanceof Inet6Address;
        addresses =
            Stream.of(Ports.HOST, isV6 && !address.startsWith("[") ? "[" + address + "]" : address)
                .distinct();
      } catch (IllegalArgumentException _) {
        throw new StackException(
            "TINYHOP_LISTEN must be an IP address, or 0.0.0.0 for all, not \"" + address + "\".");
      }
    }
    return addresses.map(host -> host + ":" + onPort).collect(Collectors.joining(" "));
  }
}
