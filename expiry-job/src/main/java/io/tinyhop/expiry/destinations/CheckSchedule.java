package io.tinyhop.expiry.destinations;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.tinyhop.links.Check;
import io.tinyhop.links.Link;
import io.tinyhop.links.Links;
import io.tinyhop.links.destination.Destination;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.service.background.Shutdown;
import io.tinyhop.stores.Leases;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Gatherers;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Checks new links soon and the others in passes, with one request at a time and a pause for each
 * host.
 */
@Singleton
class CheckSchedule {

  private static final Duration HOST_PAUSE = Duration.ofSeconds(1);
  private static final Duration ROUND = Duration.ofSeconds(5);
  private static final Duration NEW_FOR = Duration.ofMinutes(5);
  private static final int BATCH = 200;
  private static final int HOSTS_AT_ONCE = 8;

  private final Set<String> busyHosts = ConcurrentHashMap.newKeySet();
  private volatile String afterKey = "";
  private volatile boolean leftSome;
  private volatile Instant nextPass = Instant.EPOCH;
  private final Links links;
  private final Checker checker;
  private final Leases leases;
  private final Shutdown shutdown;
  private final boolean isOn;
  private final Duration interval;

  CheckSchedule(
      Links links,
      Checker checker,
      Leases leases,
      Shutdown shutdown,
      @ConfigProperty(name = "tinyhop.fetch-destinations") boolean isOn,
      @ConfigProperty(name = "tinyhop.fetch-interval") Duration interval) {
    this.links = links;
    this.checker = checker;
    this.leases = leases;
    this.shutdown = shutdown;
    this.isOn = isOn;
    this.interval = interval;
  }

  @Scheduled(every = "2s", concurrentExecution = SKIP)
  @OutlastsOutages
  void checkNew() {
    if (isInCharge()) {
      check(links.checks().newKeysToCheck(Instant.now().minus(NEW_FOR), BATCH));
    }
  }

  /** A pass reads every link, so the next waits, unless a busy host left some for it. */
  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void goOnWithThePass() {
    Instant now = Instant.now();
    if (nextPass.isAfter(now) || !isInCharge()) {
      return;
    }
    List<String> keys =
        links
            .checks()
            .keysToCheck(afterKey, now.minus(interval), now.minus(interval.dividedBy(4)), BATCH);
    leftSome = !check(keys) || leftSome;
    afterKey = keys.size() == BATCH ? keys.getLast() : "";
    if (afterKey.isEmpty()) {
      nextPass = leftSome ? now : now.plus(interval.dividedBy(24));
      leftSome = false;
    }
  }

  private boolean isInCharge() {
    return isOn && leases.hold("checks", Duration.ofSeconds(30));
  }

  /** Returns whether there was time for all. */
  private boolean check(List<String> keys) {
    Map<String, List<String>> byHost = new HashMap<>();
    links.forEachWithKey(
        keys,
        link ->
            byHost
                .computeIfAbsent(
                    Destination.hostOf(link.terms().url()).orElse(""), _ -> new ArrayList<>())
                .add(link.key()));
    return !byHost.entrySet().stream()
        .gather(
            Gatherers.mapConcurrent(
                HOSTS_AT_ONCE, host -> checkHost(host.getKey(), host.getValue())))
        .toList()
        .contains(false);
  }

  private boolean checkHost(String host, List<String> keys) {
    if (!busyHosts.add(host)) {
      return false;
    }
    try {
      Instant end = Instant.now().plus(ROUND);
      for (String key : keys) {
        if (Instant.now().isAfter(end) || shutdown.hasBegun()) {
          return false;
        }
        // Read at the last moment: a link that has just been protected must not be fetched.
        links
            .findByIdOptional(key)
            .filter(this::isStillDue)
            .ifPresent(
                link -> {
                  checker.check(link);
                  pause();
                });
      }
      return true;
    } finally {
      busyHosts.remove(host);
    }
  }

  private boolean isStillDue(Link link) {
    Check check = link.check();
    return !link.deleted()
        && !link.terms().isProtected()
        && (check == null || check.at().plus(interval.dividedBy(4)).isBefore(Instant.now()));
  }

  private static void pause() {
    try {
      Thread.sleep(HOST_PAUSE);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
