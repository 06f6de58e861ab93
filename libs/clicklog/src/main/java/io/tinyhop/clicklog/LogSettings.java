package io.tinyhop.clicklog;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** What the installation has chosen for the click log. */
@ConfigMapping(prefix = "tinyhop.click-log")
public interface LogSettings {
  Optional<String> backend();

  String strategy();

  List<String> backends();

  List<String> strategies();

  /** How long MongoDB keeps clicks that have no copy in S3. */
  Duration localTtl();

  /** How long it keeps those that have one. */
  Duration copiedTtl();

  MemorySize largestItem();

  Duration retention();

  /** Whole minutes go together, as they may share an object. */
  default Instant oldestKept() {
    return Instant.now().minus(retention()).truncatedTo(ChronoUnit.MINUTES);
  }
}
