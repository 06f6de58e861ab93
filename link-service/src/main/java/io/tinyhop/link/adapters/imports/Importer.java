package io.tinyhop.link.adapters.imports;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import com.mongodb.MongoException;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.api.Sponsors;
import io.tinyhop.link.adapters.imports.pull.Peer;
import io.tinyhop.link.adapters.imports.read.UnreadableFileException;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.parts.scratch.ScratchFiles;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.Failures;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.bson.types.ObjectId;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Takes uploads, runs each on a thread of its own, and keeps their reports current. */
@Singleton
class Importer {
  private static final Logger LOG = Logger.getLogger(Importer.class);
  private static final int MOST_AT_ONCE = 12;
  private static final int MOST_FOR_AN_ACCOUNT = 4;

  private final ImportJob.Services services;
  private final ImportReports reports;
  private final RejectedSheets sheets;

  private final Sponsors sponsors;

  /** The account that each import counts against, while it is being uploaded or run. */
  private final Map<Progress, ObjectId> admitted = new HashMap<>();

  private final Set<Progress> running = ConcurrentHashMap.newKeySet();

  Importer(
      ImportJob.Services services,
      ImportReports reports,
      RejectedSheets sheets,
      Sponsors sponsors) {
    this.sponsors = sponsors;
    this.sheets = sheets;
    this.services = services;
    this.reports = reports;
  }

  void stop(@Observes ShutdownEvent event) {

    running.forEach(progress -> progress.fail(0, Progress.STOPPED));
    saveAll();
  }

  ObjectId begin(Actor actor, ImportOptions options, InputStream upload) {
    return begin(actor, options, upload, null);
  }

  ObjectId begin(Actor actor, ImportOptions options, Peer peer) {
    return begin(actor, options, InputStream.nullInputStream(), peer);
  }

  private ObjectId begin(
      Actor actor, ImportOptions options, InputStream upload, @Nullable Peer peer) {
    services.arrivals().admit(actor, options.dryRun());
    if (options.keepsOwners()) {
      services.arrivals().admitForOthers(actor);
    }
    var progress = new Progress(actor.owner(), options.name(), options.dryRun());
    admit(progress, sponsors.of(actor.caller().accountId()));
    FileChannel file = null;
    try {
      file = ScratchFiles.open();
      if (upload.transferTo(Channels.newOutputStream(file)) == 0 && peer == null) {
        throw Problem.invalid("body", "must be the file to import");
      }
      ImportReport report = progress.report();
      reports.persist(report);
      running.add(progress);
      FileChannel saved = file;
      Thread.ofPlatform()
          .name("import-" + report.id())
          .daemon()
          .start(
              () -> run(new ImportJob(services, actor, options, progress, peer), saved, progress));
      return report.id();
    } catch (IOException e) {
      release(progress, file);
      LOG.warnf("An upload was not saved: %s", e);
      throw ProblemType.UNAVAILABLE.because(
          "The upload broke off, or the server has no room for it.");
    } catch (RuntimeException e) {
      release(progress, file);
      throw e;
    }
  }

  private synchronized void admit(Progress progress, ObjectId account) {
    if (Collections.frequency(admitted.values(), account) >= MOST_FOR_AN_ACCOUNT) {
      throw ProblemType.THROTTLED
          .because(
              "You have " + MOST_FOR_AN_ACCOUNT + " imports running. Wait until one has ended.")
          .retryableAfter(Duration.ofSeconds(10));
    } else if (admitted.size() >= MOST_AT_ONCE) {
      throw ProblemType.UNAVAILABLE.because("Too many imports are running. Try again shortly.");
    }
    admitted.put(progress, account);
  }

  private synchronized void release(Progress progress, @Nullable FileChannel file) {
    admitted.remove(progress);
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      LOG.debug("An upload was not closed", e);
    }
  }

  private void run(ImportJob job, FileChannel file, Progress progress) {
    try {
      job.run(file);
      keepRejectedRows(progress, job.header());
      progress.finish();
    } catch (UnreadableFileException e) {
      progress.fail(e.row(), String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException e) {
      // One that was ended from outside has its reason already.
      if (progress.isRunning()) {
        progress.fail(0, Failures.problemOf(e).detail() + " " + Progress.STOPPED);
      }
    } finally {
      progress.fail(0, Progress.STOPPED);
      release(progress, file);
    }
    try {
      save(progress);
    } catch (MongoException e) {
      LOG.debug("The heartbeat will save the report", e);
    }
  }

  private void keepRejectedRows(Progress progress, List<String> header) {
    List<List<String>> lines = progress.rejectedLines(header);
    if (!lines.isEmpty()) {
      services.patience().retrying(() -> sheets.save(progress.id(), lines));
    }
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void saveAll() {
    running.forEach(this::save);
  }

  private void save(Progress progress) {
    ImportReport report = progress.report();
    if (!reports.save(report) || !report.state().equals(ImportReport.RUNNING)) {
      progress.fail(0, Progress.STOPPED);
      running.remove(progress);
    }
  }
}
