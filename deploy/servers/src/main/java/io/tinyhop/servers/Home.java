package io.tinyhop.servers;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Properties;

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
    ports.setProperty(name, Integer.toString(port));
    try (Writer file = Files.newBufferedWriter(portsFile())) {
      ports.store(file, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
