package io.tinyhop.stores;

import com.mongodb.CreateIndexCommitQuorum;
import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.model.CreateIndexOptions;
import io.quarkus.arc.All;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tinyhop.settings.BackgroundLoop;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.bson.Document;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Makes the indexes once MongoDB answers, so that a service can start before it. */
@Readiness
@Singleton
class IndexBuilder implements HealthCheck {
  private final List<IndexedStore<?, ?>> stores;
  private final MongoClient client;
  private final BackgroundLoop loop =
      new BackgroundLoop("index-builder", Duration.ofMinutes(1), this::build);
  private volatile boolean built;

  IndexBuilder(@All List<IndexedStore<?, ?>> stores, MongoClient client) {
    this.stores = stores;
    this.client = client;
  }

  void start(@Observes StartupEvent event) {
    loop.start();
  }

  void stop(@Observes ShutdownEvent event) {
    loop.close();
  }

  private void build() {
    if (!built) {
      // By default a build waits for every member, so one that is down keeps a service unready.
      var options = new CreateIndexOptions().commitQuorum(CreateIndexCommitQuorum.MAJORITY);
      for (IndexedStore<?, ?> store : stores) {
        store
            .mongoCollection()
            .withTimeout(10, TimeUnit.MINUTES)
            .createIndexes(store.indexes(), options);
      }
      built = true;
    }
  }

  @Override
  public HealthCheckResponse call() {
    return HealthCheckResponse.named("mongodb").status(built && answers()).build();
  }

  private boolean answers() {
    try {
      client.getDatabase("admin").runCommand(new Document("ping", 1));
      return true;
    } catch (MongoException e) {
      return false;
    }
  }
}
