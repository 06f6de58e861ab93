package io.tinyhop.testing;

import static java.util.Objects.requireNonNull;

import io.tinyhop.servers.Toolchain;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An S3 store for tests and the benchmark: SeaweedFS, as a process on loopback. */
public final class SeaweedFs implements AutoCloseable {
  public static final String BUCKET = "tinyhop";

  private static final String ACCESS_KEY = "tinyhop";
  private static final List<String> ROLES = List.of("master", "volume", "filer", "s3");

  private final Path folder;
  private final String secretKey = UUID.randomUUID().toString();
  private final List<Integer> ports = freePorts(2 * ROLES.size());
  private @Nullable Process process;

  public SeaweedFs(Path folder) {
    this.folder = folder;
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** What a stack needs in order to use it. */
  public Map<String, String> settings() {
    return Map.of(
        "TINYHOP_S3_BUCKET", BUCKET,
        "TINYHOP_S3_ENDPOINT", "http://127.0.0.1:" + ports.get(ROLES.indexOf("s3")),
        "TINYHOP_S3_ACCESS_KEY", ACCESS_KEY,
        "TINYHOP_S3_SECRET_KEY", secretKey);
  }

  /** Returns at once: Tinyhop waits for its stores by itself. */
  public synchronized void launch() throws IOException {
    Files.createDirectories(folder);
    Path identities =
        Files.writeString(
            folder.resolve("s3.json"),
            """
            {"identities": [{"name": "tinyhop", "actions": ["Admin", "Read", "Write", "List"],
              "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}
            """
                .formatted(ACCESS_KEY, secretKey));
    List<String> command =
        new ArrayList<>(
            List.of(
                Toolchain.program("weed").toString(),
                "server",
                "-dir=" + folder,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                // Else it waits some 15 s for others to vote with.
                "-master.peers=none",
                "-s3",
                "-s3.config=" + identities,
                "-s3.port.iceberg=0",
                "-master.volumeSizeLimitMB=256",
                "-volume.max=40"));
    for (int role = 0; role < ROLES.size(); role++) {
      command.add("-" + ROLES.get(role) + ".port=" + ports.get(role));
      command.add("-" + ROLES.get(role) + ".port.grpc=" + ports.get(ROLES.size() + role));
    }
    process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("seaweedfs.log").toFile())
            .start();
  }

  public synchronized ProcessHandle process() {
    return requireNonNull(process, "it has not been launched").toHandle();
  }

  @Override
  public synchronized void close() {
    if (process != null) {
      process.destroyForcibly();
    }
  }

  /** Below the range from which the system picks ports, and below the stack's own. */
  private static List<Integer> freePorts(int count) {
    return new Random()
        .ints(12_000, 18_000)
        .distinct()
        .filter(SeaweedFs::isFree)
        .limit(count)
        .boxed()
        .toList();
  }

  private static boolean isFree(int port) {
    try (var _ = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return true;
    } catch (IOException taken) {
      return false;
    }
  }
}
