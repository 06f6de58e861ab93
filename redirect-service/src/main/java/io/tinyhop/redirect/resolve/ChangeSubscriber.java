package io.tinyhop.redirect.resolve;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.redis.client.RedisClientName;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tinyhop.links.cache.Announcement;
import io.tinyhop.links.cache.LinkCache;
import io.tinyhop.service.background.BackgroundLoop;
import io.vertx.mutiny.redis.client.Redis;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Listens for announcements, and subscribes again whenever the channel's heartbeat stops. */
@Singleton
class ChangeSubscriber {
  private static final long LONGEST_SILENCE = TimeUnit.MILLISECONDS.toNanos(2500);

  private final Redis redis;
  private final LinkCache cache;
  private final LinkResolver resolver;
  private final Freshness freshness;

  /** Not scheduled: a beat that is missed would pass for silence. */
  private final BackgroundLoop loop =
      new BackgroundLoop("change-subscriber", Duration.ofSeconds(1), this::keepAlive);

  private @Nullable RedisConnection connection;
  private volatile long lastHeard;

  ChangeSubscriber(
      @RedisClientName("cache") Redis redis,
      LinkCache cache,
      LinkResolver resolver,
      Freshness freshness) {
    this.redis = redis;
    this.cache = cache;
    this.resolver = resolver;
    this.freshness = freshness;
  }

  void start(@Observes StartupEvent event) {
    loop.start();
  }

  void stop(@Observes ShutdownEvent event) {
    loop.close();
  }

  private void keepAlive() throws ExecutionException, InterruptedException, TimeoutException {
    if (connection == null || System.nanoTime() - lastHeard > LONGEST_SILENCE) {
      subscribe();
    }
    cache.sendHeartbeat();
  }

  private void subscribe() throws ExecutionException, InterruptedException, TimeoutException {
    if (connection != null) {
      freshness.redisWasAway();
      // Forgotten first: closing one that a Sentinel failover has closed already can throw.
      RedisConnection silent = connection;
      connection = null;
      silent.close();
    }
    var connecting = redis.getDelegate().connect();
    try {
      connection =
          connecting
              .compose(
                  opened ->
                      opened
                          .handler(this::receive)
                          .send(Request.cmd(Command.SUBSCRIBE).arg(Announcement.CHANNEL))
                          .map(opened))
              .toCompletionStage()
              .toCompletableFuture()
              .get(2, TimeUnit.SECONDS);
      lastHeard = System.nanoTime();
    } catch (ExecutionException | TimeoutException e) {
      freshness.redisWasAway();
      connecting.onSuccess(RedisConnection::close);
      throw e;
    }
  }

  private void receive(Response push) {
    if (push.size() == 3 && push.get(0).toString().equals("message")) {
      lastHeard = System.nanoTime();
      Announcement.parse(push.get(2).toString(UTF_8)).forEach(resolver::announced);
    }
  }
}
