package io.tinyhop.runner;

import io.tinyhop.servers.Home;
import io.tinyhop.servers.Launch;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.Probe;
import io.tinyhop.servers.Server;
import io.tinyhop.servers.StackException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One replica, counted from 1, of one of Tinyhop's own services. */
record Service(
    Path distribution,
    Home home,
    String module,
    int replica,
    Map<String, String> settings,
    List<String> scheduler)
    implements Server {
  @Override
  public String name() {
    return replica == 1 ? module : module + "-" + replica;
  }

  @Override
  public List<Integer> ports() {
    return List.of(port(), managementPort());
  }

  @Override
  public Launch prepare() {
    Path options = optionsOf(distribution, module);
    Path jar = jarOf(distribution, module);
    if (!Files.exists(jar)) {
      throw new StackException(module + " has not been built: there is no " + jar + ".");
    }
    var environment = new HashMap<>(settings);
    environment.put("TINYHOP_WORKER_SLOT", Integer.toString(replica));
    // Each of the C library's pools keeps what was freed in it.
    environment.put("MALLOC_ARENA_MAX", "1");
    environment.put("TINYHOP_HTTP_HOST", Ports.HOST);
    environment.put("TINYHOP_HTTP_PORT", Integer.toString(port()));
    environment.put("TINYHOP_MANAGEMENT_PORT", Integer.toString(managementPort()));
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    var command = new ArrayList<>(List.of(java.toString(), "@" + options));
    if ("on".equals(settings.get("TINYHOP_QUICK_START"))) {
      // Checking the classes that were just built takes a quarter of a start.
      command.add("-XX:-BytecodeVerificationRemote");
      // Without the optimising compiler, each of auth-service's password hashes would be slow.
      if (!module.equals("auth-service")) {
        command.add("-XX:TieredStopAtLevel=1");
      }
    }
    if (module.equals(StartCache.MODULE)) {
      command.addAll(new StartCache(distribution, home).optionsOf(replica));
    }
    if (hasSocket()) {
      // Relative, because a socket's path has room for about a hundred characters.
      Path socket = home.data(name()).relativize(home.data("gateway")).resolve(socketName());
      command.addAll(
          List.of(
              "-Dquarkus.http.domain-socket-enabled=true",
              "-Dquarkus.http.domain-socket=" + socket,
              // Else Netty unpacks its library at each start, which a full disk would stop.
              "-Djava.library.path="
                  + distribution.resolve(module + "/target/native/META-INF/native")));
    }
    command.addAll(List.of("-jar", jar.toString()));
    return new Launch(command, environment, List.of(options, jar)).under(scheduler);
  }

  @Override
  public boolean isHealthy() {
    return Probe.answersHttp(managementPort(), "/q/health/ready", 200);
  }

  static Path jarOf(Path distribution, String module) {
    return distribution.resolve(module + "/target/quarkus-app/quarkus-run.jar");
  }

  static Path optionsOf(Path distribution, String module) {
    return distribution.resolve("deploy/jvm/" + module + ".options");
  }

  /** As the gateway's configuration names it. */
  String upstream() {
    return hasSocket() ? "unix:" + socketName() : Ports.HOST + ":" + port();
  }

  /** It takes Netty's native transport, which redirect-service has for these systems. */
  private boolean hasSocket() {
    return module.equals("redirect-service")
        && System.getProperty("os.name").equals("Linux")
        && Set.of("amd64", "aarch64").contains(System.getProperty("os.arch"));
  }

  private String socketName() {
    return name() + ".sock";
  }

  int port() {
    return home.port(name());
  }

  int managementPort() {
    return home.port(name() + ".management");
  }
}
