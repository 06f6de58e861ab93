package io.tinyhop.link.parts.moderation;

import io.tinyhop.link.parts.moderation.BlockedHosts.BlockedHost;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;

/**
 * A copy of the blocked hosts from a moment ago, which saves most creates a trip to MongoDB. A
 * block is not confirmed until every replica's copy from before it has run out.
 */
@Singleton
public class RecentHostList {
  public static final Duration LIFETIME = Duration.ofMillis(250);

  /** A longer list costs more to copy than its lookups do. */
  static final int MOST_HOSTS = 500;

  /** {@code askedAt} is by {@link System#nanoTime}, from before the read. */
  private record Copy(Set<String> hosts, long askedAt) {
    boolean isFresh() {
      return System.nanoTime() - askedAt < LIFETIME.toNanos();
    }
  }

  private final BlockedHosts hosts;
  private final Lock reading = new ReentrantLock();
  private volatile Copy latest = new Copy(Set.of(), System.nanoTime() - LIFETIME.toNanos());

  RecentHostList(BlockedHosts hosts) {
    this.hosts = hosts;
  }

  /** True only when none of the sites is blocked. False means that MongoDB has to say. */
  boolean clears(List<String> sites) {
    if (!latest.isFresh() && reading.tryLock()) {
      try {
        long askedAt = System.nanoTime();
        List<BlockedHost> found = hosts.after("", MOST_HOSTS + 1);
        latest =
            new Copy(found.stream().map(BlockedHost::host).collect(Collectors.toSet()), askedAt);
      } finally {
        reading.unlock();
      }
    }
    Copy copy = latest;
    return copy.isFresh()
        && copy.hosts().size() <= MOST_HOSTS
        && sites.stream().noneMatch(copy.hosts()::contains);
  }
}
