package io.tinyhop.clicklog;

import io.tinyhop.service.problems.Problem;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Takes erased clicks out of the log, in MongoDB and in S3. It searches every account's parts, as a
 * link may have had other owners. It must not run beside the {@link LogArchiver}, which could
 * upload a body that it read before.
 */
@Singleton
public class LogEraser {
  private static final int ERASURES_A_SEARCH = 200;
  private static final int PARTS_A_QUERY = 500;

  /** A transaction that began before an erasure can write a part for so long after it. */
  private static final Duration LATE_WRITES = Duration.ofSeconds(70);

  private final LogSettings settings;
  private final Erasures erasures;
  private final LogParts parts;
  private final RemoteStore remote;

  LogEraser(LogSettings settings, Erasures erasures, LogParts parts, RemoteStore remote) {
    this.settings = settings;
    this.erasures = erasures;
    this.parts = parts;
    this.remote = remote;
  }

  /** It asks before each part whether to go on. A search that is cut short is made again whole. */
  public void eraseWhatIsDue(BooleanSupplier mayGoOn) {
    Instant began = Instant.now();
    List<Erasures.Erasure> due = erasures.due(began, ERASURES_A_SEARCH);
    if (due.isEmpty()) {
      return;
    }
    Erasures.Erased erased = Erasures.Erased.of(due);
    Instant from =
        due.stream().map(Erasures.Erasure::searchFrom).min(Comparator.naturalOrder()).orElseThrow();
    boolean reachesS3 = true;
    try (var listed = parts.writtenSince(from, PARTS_A_QUERY)) {
      while (listed.hasNext()) {
        LogPart part = listed.next();
        if (!mayGoOn.getAsBoolean()) {
          return;
        } else if (LinkFilter.mayHoldAny(part.links(), erased.through().keySet())) {
          eraseInBody(part, erased);
          reachesS3 = reachesS3 && eraseInCopies(part, erased);
        }
      }
    }
    for (Erasures.Erasure erasure : due) {
      Instant settled = erasure.through().plus(LATE_WRITES);
      if (!reachesS3) {
        erasures.searchAgain(erasure, erasure.searchFrom(), Instant.now().plusSeconds(30));
      } else if (began.isBefore(settled)) {
        erasures.searchAgain(erasure, erasure.through().minus(LATE_WRITES), settled);
      } else {
        erasures.finish(erasure, began);
      }
    }
  }

  private void eraseInBody(LogPart part, Erasures.Erased erased) {
    parts
        .findByIdOptional(part.id())
        .map(LogPart::body)
        .flatMap(body -> LineFormat.without(body.getData(), erased::covers))
        .ifPresent(left -> parts.replaceBody(part, left));
  }

  /**
   * Returns false when S3 does not answer. A part keeps its length, so one upload changes an object
   * and nothing else.
   */
  private boolean eraseInCopies(LogPart part, Erasures.Erased erased) {
    try {
      for (LogPart.Copy copy : part.copies()) {
        remote
            .find(copy, part.bytes())
            .flatMap(body -> LineFormat.without(body, erased::covers))
            .ifPresent(
                left -> {
                  remote.overwrite(copy, left);
                  // The purge may have removed the object a moment ago, and would not come back for
                  // it.
                  if (parts
                      .findByIdOptional(part.id())
                      .filter(now -> !now.writtenAt().isBefore(settings.oldestKept()))
                      .isEmpty()) {
                    remote.delete(List.of(copy.object()));
                  }
                });
      }
      return true;
    } catch (Problem unavailable) {
      return false;
    }
  }
}
