package io.tinyhop.service.settings;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;
import org.jboss.logging.Logger;

/** What this service was built from. */
public record Version(String version, String commit) {
  public static final Version RUNNING = read();

  private static Version read() {
    try (InputStream file =
        requireNonNull(Version.class.getResourceAsStream("version.properties"))) {
      var built = new Properties();
      built.load(file);
      return new Version(built.getProperty("version"), built.getProperty("commit"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Singleton
  static class Announcer {
    void announce(@Observes StartupEvent event, MeterRegistry metrics) {
      Logger.getLogger(Version.class)
          .infof("Tinyhop %s (commit %s)", RUNNING.version, RUNNING.commit);
      Gauge.builder("tinyhop.build.info", () -> 1)
          .tag("version", RUNNING.version)
          .tag("commit", RUNNING.commit)
          .register(metrics);
    }
  }
}
