package io.tinyhop.stores;

import com.mongodb.ClientSessionOptions;
import com.mongodb.ReadConcern;
import com.mongodb.TransactionOptions;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Runs work as one MongoDB transaction. The work may be run again after a conflict. */
@Singleton
public class Transactions {
  private final MongoClient client;

  Transactions(MongoClient client) {
    this.client = client;
  }

  public <T> T run(Duration deadline, Function<ClientSession, T> work) {
    ClientSessionOptions options =
        ClientSessionOptions.builder()
            .defaultTransactionOptions(
                TransactionOptions.builder().readConcern(ReadConcern.SNAPSHOT).build())
            .defaultTimeout(deadline.toMillis(), TimeUnit.MILLISECONDS)
            .build();
    try (ClientSession session = client.startSession(options)) {
      return session.withTransaction(() -> work.apply(session));
    }
  }
}
