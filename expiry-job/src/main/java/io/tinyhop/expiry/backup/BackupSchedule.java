package io.tinyhop.expiry.backup;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import com.mongodb.MongoException;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.config.ConfigMapping;
import io.tinyhop.clicklog.S3Access;
import io.tinyhop.expiry.backup.BackupRuns.Run;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.stores.Leases;
import io.tinyhop.stores.database.Database;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;

/** Makes a backup whenever one is due, also one that fell due while Tinyhop was down. */
@Startup // So that a wrong setting stops the start.
@Singleton
class BackupSchedule {

  @ConfigMapping(prefix = "tinyhop.backup")
  interface Settings {
    Optional<String> schedule();

    Optional<String> to();

    int keep();
  }

  private record Plan(Timetable timetable, String place, Shelf shelf, int keep) {}

  private static final Logger LOG = Logger.getLogger(BackupSchedule.class);
  private static final String JOB = "backup";
  private static final Duration LEASE = Duration.ofSeconds(15);
  private static final Duration RETRY = Duration.ofMinutes(10);
  private static final DateTimeFormatter NAME =
      DateTimeFormatter.ofPattern("'tinyhop-'uuuuMMdd'T'HHmmss'Z.backup'").withZone(ZoneOffset.UTC);
  private static final Pattern OURS = Pattern.compile("tinyhop-\\d{8}T\\d{6}Z\\.backup");

  private final @Nullable Plan plan;
  private final BackupRuns runs;
  private final Leases leases;
  private final Supplier<Database> database;
  private volatile Instant dueAt = Instant.now();

  BackupSchedule(
      Settings settings,
      S3Access.Settings s3,
      BackupRuns runs,
      Leases leases,
      MeterRegistry metrics,
      @ConfigProperty(name = "quarkus.mongodb.connection-string") String url,
      @ConfigProperty(name = "quarkus.mongodb.database") String name) {
    this.runs = runs;
    this.leases = leases;
    // A client of its own, without the short timeouts that suit requests.
    database = () -> new Database(url, name);
    plan = settings.schedule().map(schedule -> planOf(schedule, settings, s3)).orElse(null);
    Gauge.builder(
            "tinyhop.backup.overdue",
            () ->
                plan == null ? 0 : Math.max(0, Duration.between(dueAt, Instant.now()).toSeconds()))
        .baseUnit("seconds")
        .register(metrics);
  }

  private static Plan planOf(String schedule, Settings settings, S3Access.Settings s3) {
    String place = settings.to().orElse("");
    if (settings.keep() < 1) {
      throw new IllegalArgumentException("TINYHOP_BACKUP_KEEP must be 1 or more");
    } else if (!place.matches("/.*|s3://[^/].*")) {
      throw new IllegalArgumentException(
          "TINYHOP_BACKUP_TO must be a folder's absolute path, or s3://bucket/folder");
    }
    Shelf shelf =
        place.startsWith("/")
            ? new FolderShelf(Path.of(place))
            : BucketShelf.at(place, S3Access.connect(s3));
    return new Plan(Timetable.of(schedule), place, shelf, settings.keep());
  }

  @Scheduled(every = "5s", concurrentExecution = SKIP)
  @OutlastsOutages
  void backUpIfDue() {
    if (plan != null && isDue(plan)) {
      leases.runAlone(
          JOB,
          LEASE,
          () -> {
            // Another replica may have finished it in between.
            if (isDue(plan)) {
              runs.persistOrUpdate(backUp(plan));
            }
          });
    }
  }

  private boolean isDue(Plan plan) {
    Run last = lastRun(plan);
    dueAt = last.dueAt();
    Instant now = Instant.now();
    return !last.dueAt().isAfter(now)
        && (last.triedAt().plus(RETRY).isBefore(now)
            || plan.timetable().after(last.triedAt()).isBefore(now));
  }

  /** A new place or schedule gets a backup at once, which shows whether it works. */
  private Run lastRun(Plan plan) {
    return runs.findByIdOptional(plan.place())
        .filter(run -> run.schedule().equals(plan.timetable().text()))
        .orElseGet(
            () ->
                new Run(
                    plan.place(),
                    plan.timetable().text(),
                    Instant.now(),
                    Instant.EPOCH,
                    null,
                    null));
  }

  private Run backUp(Plan plan) {
    Run last = lastRun(plan);
    Instant now = Instant.now();
    try (Database open = database.get()) {
      plan.shelf().put(NAME.format(now), open::copyTo);
      // Only now, so that failing backups never use up the good ones.
      for (String old :
          plan.shelf().names().stream()
              .filter(OURS.asMatchPredicate())
              .sorted(Comparator.reverseOrder())
              .skip(plan.keep())
              .toList()) {
        plan.shelf().remove(old);
      }
      LOG.infof("Backed up to %s as %s", plan.place(), NAME.format(now));
      return new Run(plan.place(), last.schedule(), plan.timetable().after(now), now, now, null);
    } catch (IOException | MongoException | SdkException e) {
      LOG.warnf("The backup to %s failed: %s", plan.place(), e.toString());
      return new Run(
          plan.place(), last.schedule(), last.dueAt(), now, last.succeededAt(), e.toString());
    }
  }
}
