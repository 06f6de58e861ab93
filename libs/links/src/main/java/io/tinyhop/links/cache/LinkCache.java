package io.tinyhop.links.cache;

import io.quarkus.redis.client.RedisClientName;
import io.tinyhop.links.Link;
import io.tinyhop.stores.RedisCalls;
import io.tinyhop.stores.RedisScript;
import io.vertx.mutiny.redis.client.Redis;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The links in Redis. Every method throws {@link RedisUnavailableException} when it is away. */
@Singleton
public class LinkCache {
  /** The number is the entry's format, so that releases can share a Redis during an upgrade. */
  private static final String PREFIX = "tinyhop:link:1:";

  private static final RedisScript STORE_IF_NEWER =
      RedisScript.beside(LinkCache.class, "store-if-newer.lua");

  private final RedisCalls redis;
  private final Duration lifetime;

  LinkCache(
      @RedisClientName("cache") Redis client,
      @ConfigProperty(name = "tinyhop.cache-lifetime") Duration lifetime) {
    this.redis = new RedisCalls(client.getDelegate(), Duration.ofMillis(400));
    this.lifetime = lifetime;
  }

  public Optional<CachedLink> get(String key) {
    return Optional.ofNullable(redis.send(Request.cmd(Command.GET).arg(PREFIX + key)))
        .map(Response::toBytes)
        .map(CachedLink::decode);
  }

  public void storeIfNewer(String key, CachedLink link) {
    redis.run(
        STORE_IF_NEWER, List.of(PREFIX + key), link.encode(), lifetime.toMillis(), Revision.WIDTH);
  }

  /** Enough for a first insert: instances only have to forget that the code was unknown. */
  public void announce(Link link) {
    announce(new Announcement(link.key(), Revision.of(link)));
  }

  public void publish(Link link) {
    storeIfNewer(link.key(), CachedLink.of(link));
    announce(link);
  }

  public void publishPurge(Link link) {
    redis.send(Request.cmd(Command.DEL).arg(PREFIX + link.key()));
    announce(new Announcement(link.key(), Revision.of(link).next()));
  }

  /** Sends an empty message, by which a subscriber can tell a quiet channel from a dead one. */
  public void sendHeartbeat() {
    send("");
  }

  private void announce(Announcement announcement) {
    send(announcement.toText());
  }

  private void send(String message) {
    redis.send(Request.cmd(Command.PUBLISH).arg(Announcement.CHANNEL).arg(message));
  }
}
