package io.tinyhop.redirect.resolve;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.redis.client.RedisClientName;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.links.domains.DomainDirectory;
import io.tinyhop.links.domains.DomainTable;
import io.tinyhop.stores.RedisCalls;
import io.tinyhop.stores.RedisUnavailableException;
import io.vertx.mutiny.redis.client.Redis;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.RedisClientType;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.ObserverMethod;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Keeps a copy of the domains in Redis, for an instance that starts while MongoDB is away. */
@Singleton
public class KnownDomains {
  private static final Logger LOG = Logger.getLogger(KnownDomains.class);
  private static final String KEY = "tinyhop:domains:1";

  /** The cache can lose the copy, so one that has not changed is written again now and then. */
  private static final Duration RENEWAL = Duration.ofSeconds(5);

  private record Written(List<Domain> domains, Instant at) {}

  private final DomainDirectory directory;
  private final Freshness freshness;
  private final RedisCalls redis;
  private volatile @Nullable DomainTable copy;
  private volatile Written written = new Written(List.of(), Instant.EPOCH);

  KnownDomains(
      DomainDirectory directory,
      Freshness freshness,
      @RedisClientName("cache") Redis client,
      @ConfigProperty(name = "quarkus.redis.cache.client-type") RedisClientType type) {
    this.directory = directory;
    this.freshness = freshness;
    redis = new RedisCalls(client.getDelegate(), type, Duration.ofMillis(400));
  }

  /** Null until one of the stores has told them. It never blocks. */
  public @Nullable DomainTable current() {
    DomainTable own = directory.current();
    return own == null ? copy : own;
  }

  /** After the directory has waited for MongoDB. */
  void start(@Observes @Priority(ObserverMethod.DEFAULT_PRIORITY + 1) StartupEvent event) {
    if (directory.current() == null) {
      exchange();
    }
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  void exchange() {
    DomainTable own = directory.current();
    try {
      if (own == null) {
        Response stored = redis.send(Request.cmd(Command.GET, KEY));
        DomainTable known = stored == null ? null : directory.decode(stored.toString());
        if (known != null) {
          freshness.startedWithoutMongoDb();
          copy = known;
        }
      } else if (freshness.vouchesForProtectedLinks()) {
        // One that is cut off from MongoDB must not put its old copy over a newer one.
        writeIfDue(own);
      }
    } catch (RedisUnavailableException e) {
      LOG.debug("The domains were not exchanged", e);
    }
  }

  private void writeIfDue(DomainTable own) {
    var now = new Written(List.copyOf(own.all()), Instant.now());
    if (!now.domains().equals(written.domains()) || now.at().isAfter(written.at().plus(RENEWAL))) {
      redis.send(Request.cmd(Command.SET, KEY, directory.encode(own)));
      written = now;
    }
  }
}
