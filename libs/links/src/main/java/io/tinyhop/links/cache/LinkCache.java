package io.tinyhop.links.cache;

import io.quarkus.redis.client.RedisClientName;
import io.tinyhop.links.Link;
import io.tinyhop.stores.RedisCalls;
import io.tinyhop.stores.RedisScript;
import io.vertx.mutiny.redis.client.Redis;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.RedisClientType;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The links in Redis. Every method throws {@link RedisUnavailableException} when it is away. */
@Singleton
public class LinkCache {
  /** The number is the entry's format. */
  private static final String PREFIX = "tinyhop:link:1:";

  private static final RedisScript STORE_IF_NEWER =
      RedisScript.beside(LinkCache.class, "store-if-newer.lua");

  private final RedisCalls redis;
  private final Duration lifetime;

  LinkCache(
      @RedisClientName("cache") Redis client,
      @ConfigProperty(name = "quarkus.redis.cache.client-type") RedisClientType type,
      @ConfigProperty(name = "tinyhop.cache-lifetime") Duration lifetime) {
    this.redis = new RedisCalls(client.getDelegate(), type, Duration.ofMillis(400));
    this.lifetime = lifetime;
  }

  /** An answer for each key, in order. */
  public List<Optional<CachedLink>> get(List<String> keys) {
    List<Optional<CachedLink>> links = new ArrayList<>();
    for (Response reply :
        redis.sendAll(keys.stream().map(key -> onEntry(Command.GET, key)).toList())) {
      links.add(reply == null ? Optional.empty() : Optional.of(CachedLink.decode(reply.toBytes())));
    }
    return links;
  }

  public void storeIfNewer(List<Link> links) {
    redis.run(
        links.stream()
            .map(
                link ->
                    STORE_IF_NEWER.with(
                        List.of(PREFIX + link.key()),
                        CachedLink.of(link).encode(),
                        lifetime.toMillis(),
                        Revision.WIDTH))
            .toList());
  }

  /** Enough for a first insert: instances only have to forget that the code was unknown. */
  public void announce(List<Link> links) {
    send(links.stream().map(link -> new Announcement(link.key(), Revision.of(link))).toList());
  }

  public void publish(List<Link> links) {
    storeIfNewer(links);
    announce(links);
  }

  public void publishPurge(List<Link> links) {
    redis.sendAll(links.stream().map(link -> onEntry(Command.DEL, link.key())).toList());
    send(
        links.stream()
            .map(link -> new Announcement(link.key(), Revision.of(link).next()))
            .toList());
  }

  /** Sends an empty message, by which a subscriber can tell a quiet channel from a dead one. */
  public void sendHeartbeat() {
    send(List.of());
  }

  private void send(List<Announcement> announcements) {
    redis.send(
        Request.cmd(Command.PUBLISH)
            .arg(Announcement.CHANNEL)
            .arg(Announcement.toMessage(announcements)));
  }

  private static Request onEntry(Command command, String key) {
    return Request.cmd(command).arg(PREFIX + key);
  }
}
