package io.tinyhop.redirect.visit;

import io.quarkus.vertx.http.DomainSocketServerStart;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The Unix socket on which a gateway on the same machine calls, at less cost than over TCP. */
@Singleton
class GatewaySocket {
  /** Nginx's workers may run as another user. The socket's folder decides who can reach it. */
  void open(
      @ObservesAsync DomainSocketServerStart started,
      @ConfigProperty(name = "quarkus.http.domain-socket") String path)
      throws IOException {
    Files.setPosixFilePermissions(Path.of(path), PosixFilePermissions.fromString("rw-rw-rw-"));
  }
}
