package io.tinyhop.link.imports;

import com.mongodb.MongoException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Lets an import outlast a failover or a slow moment of MongoDB. */
final class Retries {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private Retries() {}

  /** The step must be safe to repeat. */
  static <T> T of(Supplier<T> step) {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      try {
        return step.get();
      } catch (MongoException e) {
        if (Instant.now().isAfter(deadline)) {
          throw e;
        }
        LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
      }
    }
  }
}
