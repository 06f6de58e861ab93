package io.tinyhop.stores;

import com.google.common.util.concurrent.Uninterruptibles;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import com.mongodb.connection.ClusterDescription;
import com.mongodb.connection.ServerDescription;
import com.mongodb.selector.ServerSelector;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tinyhop.service.background.BackgroundLoop;
import io.tinyhop.stores.database.DataVersion;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Lets no call through to MongoDB until its data is of this release's version. To the rest of the
 * service MongoDB is away until then, which it must outlast anyway. Newer data ends the service,
 * also when it comes later.
 */
@Singleton
class DataGate implements ServerSelector {
  private static final Logger LOG = Logger.getLogger(DataGate.class);
  private static final ScopedValue<Boolean> IS_CHECKING = ScopedValue.newInstance();

  private final CountDownLatch migrated = new CountDownLatch(1);
  private volatile boolean isNewer;
  private @Nullable BackgroundLoop loop;

  void start(
      @Observes @Priority(0) StartupEvent event,
      MongoClient client,
      @ConfigProperty(name = "quarkus.mongodb.database") String name) {
    MongoDatabase database = client.getDatabase(name).withTimeout(1, TimeUnit.MINUTES);
    loop =
        new BackgroundLoop(
            "data-version",
            Duration.ofSeconds(5),
            () -> ScopedValue.where(IS_CHECKING, true).run(() -> check(database)));
    loop.start();
  }

  private void check(MongoDatabase database) {
    try {
      DataVersion.migrate(database);
      migrated.countDown();
    } catch (DataVersion.NewerDataException e) {
      isNewer = true;
      LOG.fatal(e.getMessage());
      Quarkus.asyncExit(1);
    }
  }

  void stop(@Observes ShutdownEvent event) {
    if (loop != null) {
      loop.close();
    }
  }

  @Override
  public List<ServerDescription> select(ClusterDescription cluster) {
    return IS_CHECKING.isBound() || (!isNewer && isMigrated(cluster))
        ? cluster.getServerDescriptions()
        : List.of();
  }

  /** The driver would ask again only after half a second, and the check is usually done sooner. */
  private boolean isMigrated(ClusterDescription cluster) {
    return migrated.getCount() == 0
        || (cluster.hasWritableServer()
            && Uninterruptibles.awaitUninterruptibly(migrated, Duration.ofSeconds(1)));
  }
}
