package io.tinyhop.link.parts.changes;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;
import static java.util.Objects.requireNonNull;

import io.quarkus.scheduler.Scheduled;
import io.tinyhop.link.parts.search.index.SearchIndex;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkChanges;
import io.tinyhop.links.Links;
import io.tinyhop.links.cache.LinkCache;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.stores.RedisUnavailableException;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jboss.logging.Logger;

/**
 * Writes links and tells the caches. A change is published at once, and again by a sweep for as
 * long as the link is marked. So a crash, an eviction or a failover of Redis delays it and never
 * loses it.
 */
@Singleton
public class ChangePublisher {
  private static final Logger LOG = Logger.getLogger(ChangePublisher.class);

  /** Longer than any read that began before the change could take to reach Redis. */
  private static final Duration REPEAT_FOR = Duration.ofMinutes(1);

  private final Links links;
  private final LinkCache cache;
  private final SearchIndex index;

  ChangePublisher(Links links, LinkCache cache, SearchIndex index) {
    this.index = index;
    this.links = links;
    this.cache = cache;
  }

  /** Changes many links at once. One that is no longer as it was read is left as it is. */
  public void applyAll(List<Link> read, UnaryOperator<Link> change) {
    links.changeAll(read, change);
    publishStored(read);
  }

  /** Publishes some links as they are stored now. */
  public void publishStored(List<Link> read) {
    tryToPublish(List.copyOf(links.withKeys(read.stream().map(Link::key).toList()).values()));
  }

  /** For changes that are stored. */
  public void tryToPublish(List<Link> changed) {
    index.noteWrites(changed);
    try {
      cache.publish(changed);
    } catch (RedisUnavailableException e) {
      LOG.debug("The sweep will publish the change", e);
    }
  }

  /** Stores and announces new links. Says for each whether it went in, or its key was taken. */
  public List<Boolean> addAll(List<Link> wanted) {
    List<Boolean> added = links.addAll(wanted);
    tryToAnnounce(wanted, added);
    return added;
  }

  /** For new links, of which some have been stored. */
  public void tryToAnnounce(List<Link> wanted, List<Boolean> added) {
    index.noteWrites(wanted);
    try {
      cache.announce(
          IntStream.range(0, wanted.size()).filter(added::get).mapToObj(wanted::get).toList());
    } catch (RedisUnavailableException e) {
      LOG.debug("Instances forget an unknown code within seconds anyway", e);
    }
  }

  @Scheduled(every = "3s", concurrentExecution = SKIP)
  @OutlastsOutages
  void sweep() {
    Instant settled = Instant.now().minus(REPEAT_FOR);
    LinkChanges changes = links.changes();
    changes.forEachUnpublished(
        Instant.EPOCH,
        marked -> {
          cache.publish(marked);
          changes.markPublished(
              marked.stream()
                  .filter(link -> requireNonNull(link.unpublishedSince()).isBefore(settled))
                  .toList());
        });
  }
}
