package io.tinyhop.stores;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import com.mongodb.CreateIndexCommitQuorum;
import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.model.CreateIndexOptions;
import io.quarkus.arc.All;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.service.background.OutlastsOutages;
import jakarta.inject.Singleton;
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

  private volatile boolean built;

  IndexBuilder(@All List<IndexedStore<?, ?>> stores, MongoClient client) {
    this.stores = stores;
    this.client = client;
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void build() {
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
