package io.tinyhop.bench;

import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.Toolchain;
import io.tinyhop.stacks.SelfSigned;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An Nginx that does nothing but {@code return 302}: the fastest this machine can redirect. */
final class BareNginx implements AutoCloseable {
  private final int port = Ports.free();
  private final Process process;

  /** It gets as many workers as the gateway, and the same cores. */
  BareNginx(Stack stack, Path scratch, @Nullable SelfSigned tls)
      throws IOException, InterruptedException {
    long workers =
        stack
            .process("gateway")
            .orElseThrow()
            .children()
            .filter(child -> child.info().command().orElse("").endsWith("nginx"))
            .count();
    Path folder = Files.createTempDirectory(scratch, "nginx");
    Files.writeString(folder.resolve("nginx.conf"), configuration(workers, tls));
    String nginx = Toolchain.program("nginx").toString();
    List<String> command = new ArrayList<>(stack.scheduling().gateway());
    command.addAll(List.of(nginx, "-p", folder.toString(), "-c", "nginx.conf", "-e", "stderr"));
    process = new ProcessBuilder(command).inheritIO().start();
    while (process.children().count() < workers) {
      if (process.waitFor(Duration.ofMillis(50))) {
        throw new IOException("Nginx exited with status " + process.exitValue());
      }
    }
  }

  URI address() {
    return URI.create("http://127.0.0.1:" + port);
  }

  ProcessHandle process() {
    return process.toHandle();
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }

  private String configuration(long workers, @Nullable SelfSigned tls) {
    String ssl =
        tls == null
            ? ""
            : " ssl; ssl_certificate \"%s\"; ssl_certificate_key \"%s\""
                .formatted(tls.certificate(), tls.key());
    // Started by root, Nginx switches to a default user that need not exist.
    String user = "root".equals(System.getProperty("user.name")) ? "user root;" : "";
    return """
      daemon off;
      %s
      worker_processes %s;
      pid nginx.pid;
      events { worker_connections 4096; }
      http {
        access_log off;
        keepalive_requests 1000000000;
        client_body_temp_path temp;
        proxy_temp_path temp;
        fastcgi_temp_path temp;
        uwsgi_temp_path temp;
        scgi_temp_path temp;
        server {
          listen 127.0.0.1:%s reuseport%s;
          return 302 "%s";
        }
      }
      """
        .formatted(user, workers, port, ssl, Destinations.numbered(0));
  }
}
