package io.tinyhop.stores;

import com.mongodb.ClientSessionOptions;
import com.mongodb.ReadConcern;
import com.mongodb.TransactionOptions;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs work as one MongoDB transaction. The work may be run again after a conflict. */
@Singleton
public class Transactions {
  private static final long LONGEST_PAUSE_MILLIS = 250;

  private final MongoClient client;

  Transactions(MongoClient client) {
    this.client = client;
  }

  public <T> T run(Duration deadline, Function<ClientSession, T> work) {
    try (ClientSession session = start(deadline)) {
      var tries = new AtomicInteger();
      return session.withTransaction(
          () -> {
            pauseAfter(tries.getAndIncrement());
            return work.apply(session);
          });
    }
  }

  /** As {@link #run}, for work that has no result. */
  public void write(Duration deadline, Consumer<ClientSession> work) {
    run(
        deadline,
        transaction -> {
          work.accept(transaction);
          return true;
        });
  }

  /** Reads from one snapshot, and is never run again, so the reader may add to what it has. */
  public void readOnce(Duration deadline, Consumer<ClientSession> reader) {
    try (ClientSession session = start(deadline)) {
      session.startTransaction();
      reader.accept(session);
      session.commitTransaction();
    }
  }

  /**
   * The driver tries again at once, so a crowd at one document would keep MongoDB busy with
   * conflicts.
   */
  private static void pauseAfter(int conflicts) {
    if (conflicts > 0) {
      long longest = Math.min(4L << Math.min(conflicts, 10), LONGEST_PAUSE_MILLIS);
      LockSupport.parkNanos(
          ThreadLocalRandom.current().nextLong(TimeUnit.MILLISECONDS.toNanos(longest)));
    }
  }

  private ClientSession start(Duration deadline) {
    return client.startSession(
        ClientSessionOptions.builder()
            .defaultTransactionOptions(
                TransactionOptions.builder().readConcern(ReadConcern.SNAPSHOT).build())
            .defaultTimeout(deadline.toMillis(), TimeUnit.MILLISECONDS)
            .build());
  }
}
