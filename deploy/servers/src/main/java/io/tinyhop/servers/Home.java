package io.tinyhop.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Properties;
import java.util.function.BiPredicate;

/** The folder in which one stack keeps its data, logs, pid files and ports. */
public final class Home {
  private final Path root;

  public Home(Path root) {
    this.root = root.toAbsolutePath().normalize();
  }

  public Path data(String server) {
    return folder("data/" + server);
  }

  public Path log(String server) {
    return folder("logs").resolve(server + ".log");
  }

  public Path pidFolder() {
    return folder("run");
  }

  /** The port kept under this name, chosen when first asked for. */
  public synchronized int port(String name) {
    Properties ports = readPorts();
    while (!ports.containsKey(name)) {
      int port = Ports.free();
      if (!ports.containsValue(Integer.toString(port))) {
        keepPort(name, port);
        return port;
      }
    }
    return Integer.parseInt(ports.getProperty(name));
  }

  public synchronized void keepPort(String name, int port) {
    Properties ports = readPorts();
    if (!Integer.toString(port).equals(ports.setProperty(name, Integer.toString(port)))) {
      write(ports);
    }
  }

  /**
   * Forgets each port that passes a test, with the name of its server. Another is chosen when it is
   * next asked for.
   */
  synchronized void forgetPorts(BiPredicate<String, Integer> test) {
    Properties ports = readPorts();
    if (ports
        .entrySet()
        .removeIf(
            kept ->
                test.test(
                    kept.getKey().toString().split("\\.", 2)[0],
                    Integer.valueOf(kept.getValue().toString())))) {
      write(ports);
    }
  }

  private void write(Properties ports) {
    try {
      var text = new StringWriter();
      ports.store(text, null);
      writeSecret(portsFile(), text.toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Writes a short text in the room that the file has, which works on a full disk too. Empty lines
   * fill the rest.
   */
  public static Path overwrite(Path file, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    byte[] padded = Arrays.copyOf(bytes, (int) Math.max(bytes.length + 1, file.toFile().length()));
    Arrays.fill(padded, bytes.length, padded.length, (byte) '\n');
    return Files.write(file, padded, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }

  private Properties readPorts() {
    var ports = new Properties();
    if (Files.exists(portsFile())) {
      try (Reader file = Files.newBufferedReader(portsFile())) {
        ports.load(file);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return ports;
  }

  private Path portsFile() {
    return folder("data").resolve("ports.properties");
  }

  private Path folder(String name) {
    try {
      return Files.createDirectories(
          root.resolve(name),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException e) {
      throw new StackException(
          "Cannot write to " + root + ". Set TINYHOP_HOME to a folder of your own. (" + e + ")");
    }
  }

  public Path root() {
    return root;
  }

  /** Writes a file that only its owner can ever read, whole or not at all. */
  public static Path writeSecret(Path file, String text) throws IOException {
    Path partial =
        Files.writeString(
            Files.createTempFile(requireNonNull(file.getParent()), ".", ".partial"), text);
    return Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** A file with a random secret, made when first asked for. */
  public Path secret(String name) {
    Path file = folder("data").resolve(name + ".secret");
    try {
      return Files.exists(file) ? file : writeSecret(file, randomSecret());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String randomSecret() {
    byte[] bytes = new byte[24];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
