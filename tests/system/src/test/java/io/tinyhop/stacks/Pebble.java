package io.tinyhop.stacks;

import io.tinyhop.client.Client;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.Supervisor;
import io.tinyhop.servers.Toolchain;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Let's Encrypt's test authority on loopback, with a name server that sends every name to
 * 127.0.0.1.
 */
public final class Pebble {

  private final int port = Ports.free();
  private final int managementPort = Ports.free();
  private final int dnsPort = Ports.free();
  private final int dnsManagementPort = Ports.free();
  private final Path folder;
  private final Supervisor supervisor;

  public Pebble(Path folder, Supervisor supervisor) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.supervisor = supervisor;
    SelfSigned.write(
        "pebble", "127.0.0.1", folder.resolve("key.pem"), folder.resolve("server.pem"));
  }

  public static boolean isInstalled() {
    return Toolchain.has("pebble") && Toolchain.has("pebble-challtestsrv");
  }

  public Map<String, String> settings() {
    return Map.of(
        "TINYHOP_ACME_DIRECTORY",
        "https://127.0.0.1:" + port + "/dir",
        "TINYHOP_ACME_CA_FILE",
        folder + "/server.pem",
        "TINYHOP_ACME_RETRY",
        "5s");
  }

  /** It looks for the answers to its challenges at {@code httpPort}. */
  public void start(int httpPort, Duration lifetime) throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("pebble.json"),
            """
        {"pebble": {"listenAddress": "127.0.0.1:%d", "managementListenAddress": "127.0.0.1:%d", "httpPort": %d,
          "certificate": "%s/server.pem", "privateKey": "%4$s/key.pem", "certificateValidityPeriod": %d}}
        """
                .formatted(port, managementPort, httpPort, folder, lifetime.toSeconds()));
    supervisor.start(
        new Program(
            "dns",
            List.of(dnsManagementPort),
            List.of(
                Toolchain.program("pebble-challtestsrv").toString(),
                "-management=127.0.0.1:" + dnsManagementPort,
                "-dns01=127.0.0.1:" + dnsPort,
                "-defaultIPv6=",
                "-http01=",
                "-https01=",
                "-tlsalpn01="),
            Map.of()));
    supervisor.start(
        new Program(
            "pebble",
            List.of(port),
            List.of(
                Toolchain.program("pebble").toString(),
                "-config",
                config.toString(),
                "-dnsserver",
                "127.0.0.1:" + dnsPort),
            Map.of("PEBBLE_VA_NOSLEEP", "1", "PEBBLE_AUTHZREUSE", "0")));
    Commands.run(
        Map.of(),
        "curl",
        "-sSf",
        "--noproxy",
        "*",
        "--retry",
        "5",
        "--retry-connrefused",
        "--cacert",
        folder + "/server.pem",
        "-o",
        root().toString(),
        "https://127.0.0.1:" + managementPort + "/roots/0");
  }

  public void stop() {
    supervisor.stop(List.of("pebble"));
  }

  /** What signs the certificates that it issues. */
  public Path root() {
    return folder.resolve("root.pem");
  }

  public void point(String host, String address) {
    Client dns = new Client(URI.create("http://127.0.0.1:" + dnsManagementPort));
    dns.post("/clear-a", Map.of("host", host)).expect(200);
    dns.post("/add-a", Map.of("host", host, "addresses", List.of(address))).expect(200);
  }
}
