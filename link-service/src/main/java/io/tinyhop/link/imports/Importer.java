package io.tinyhop.link.imports;

import com.mongodb.MongoException;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tinyhop.http.Problem;
import io.tinyhop.http.ProblemType;
import io.tinyhop.identity.Caller;
import io.tinyhop.link.imports.read.UnreadableFileException;
import io.tinyhop.settings.BackgroundLoop;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.*;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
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

  /** The owner of each import that is being uploaded or run. */
  private final Map<Tally, ObjectId> admitted = new HashMap<>();

  private final Set<Tally> running = ConcurrentHashMap.newKeySet();
  private final BackgroundLoop heartbeat =
      new BackgroundLoop("import-heartbeat", Duration.ofMillis(500), this::saveAll);

  Importer(ImportJob.Services services, ImportReports reports) {
    this.services = services;
    this.reports = reports;
  }

  void start(@Observes StartupEvent event) {
    heartbeat.start();
  }

  void stop(@Observes ShutdownEvent event) {
    heartbeat.close();
    running.forEach(tally -> tally.fail(0, Tally.STOPPED));
    saveAll();
  }

  ObjectId begin(Caller caller, ImportOptions options, InputStream upload) {
    var tally = new Tally(caller.accountId(), options.dryRun());
    admit(tally, caller.accountId());
    FileChannel file = null;
    try {
      file = ScratchFiles.open();
      if (upload.transferTo(Channels.newOutputStream(file)) == 0) {
        throw Problem.invalid("body", "must be the file to import");
      }
      ImportReport report = tally.report();
      reports.persist(report);
      running.add(tally);
      FileChannel saved = file;
      Thread.ofPlatform()
          .name("import-" + report.id())
          .daemon()
          .start(() -> run(new ImportJob(services, caller, options, tally), saved, tally));
      return report.id();
    } catch (IOException e) {
      release(tally, file);
      LOG.warnf("An upload was not saved: %s", e);
      throw ProblemType.UNAVAILABLE.because(
          "The upload broke off, or the server has no room for it.");
    } catch (RuntimeException e) {
      release(tally, file);
      throw e;
    }
  }

  private synchronized void admit(Tally tally, ObjectId owner) {
    if (Collections.frequency(admitted.values(), owner) >= MOST_FOR_AN_ACCOUNT) {
      throw ProblemType.THROTTLED
          .because(
              "You have " + MOST_FOR_AN_ACCOUNT + " imports running. Wait until one has ended.")
          .withHeader("Retry-After", "10");
    } else if (admitted.size() >= MOST_AT_ONCE) {
      throw ProblemType.UNAVAILABLE.because("Too many imports are running. Try again shortly.");
    }
    admitted.put(tally, owner);
  }

  private synchronized void release(Tally tally, @Nullable FileChannel file) {
    admitted.remove(tally);
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      LOG.debug("An upload was not closed", e);
    }
  }

  private void run(ImportJob job, FileChannel file, Tally tally) {
    try {
      job.run(file);
      tally.finish();
    } catch (UnreadableFileException e) {
      tally.fail(e.row(), String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException e) {
      // One that was ended from outside has its reason already.
      if (tally.isRunning()) {
        tally.fail(0, Problem.of(e).detail() + " " + Tally.STOPPED);
      }
    } finally {
      tally.fail(0, Tally.STOPPED);
      release(tally, file);
    }
    try {
      save(tally);
    } catch (MongoException e) {
      LOG.debug("The heartbeat will save the report", e);
    }
  }

  private void saveAll() {
    running.forEach(this::save);
  }

  private void save(Tally tally) {
    ImportReport report = tally.report();
    if (!reports.save(report) || !report.state().equals(ImportReport.RUNNING)) {
      tally.fail(0, Tally.STOPPED);
      running.remove(tally);
    }
  }
}
