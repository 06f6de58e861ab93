package io.tinyhop.clicklog;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import com.mongodb.client.ClientSession;
import io.tinyhop.clicklog.LogChoice.Backend;
import io.tinyhop.clicklog.LogChoice.Strategy;
import io.tinyhop.clicklog.LogPart.Copy;
import io.tinyhop.clicklog.LogPart.Kind;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bson.types.Binary;
import org.bson.types.ObjectId;

/**
 * Writes a window's clicks in the transaction that first records its batches, so the log has each
 * exactly once.
 */
@Singleton
public class LogWriter {
  /**
   * Small enough to read for one page, and far under MongoDB's limit however badly it compresses.
   */
  private static final int CLICKS_A_PART = 5000;

  /**
   * Of the texts that visitors and owners choose. Whoever reads or sends a part holds all of it.
   */
  private static final int CHARACTERS_A_PART = 500_000;

  private static final long MINUTE_MILLIS = 60_000;

  private final LogSettings settings;
  private final LogPolicy policy;
  private final LogParts parts;

  LogWriter(LogSettings settings, LogPolicy policy, LogParts parts) {
    this.settings = settings;
    this.policy = policy;
    this.parts = parts;
  }

  /** Takes each account's clicks in the order of time. Returns the parts, with their bodies. */
  public List<LogPart> write(
      ClientSession transaction, Map<ObjectId, ? extends Iterable<LoggedClick>> byAccount) {
    Function<ObjectId, LogChoice> choices = policy.choicesOf(byAccount.keySet());
    Instant now = Instant.now();
    List<LogPart> written = new ArrayList<>();
    byAccount.forEach(
        (account, clicks) -> written.addAll(partsOf(account, choices.apply(account), clicks, now)));
    parts.add(transaction, written);
    return written;
  }

  private List<LogPart> partsOf(
      ObjectId account, LogChoice choice, Iterable<LoggedClick> clicks, Instant now) {
    boolean local = choice.backend() == Backend.LOCAL;
    List<Kind> copies = local ? List.of() : copiesFor(choice.strategy());
    Instant dropBodyAt = choice.backend() == Backend.REMOTE ? now : now.plus(settings.copiedTtl());
    List<LogPart> made = new ArrayList<>();
    Copy next = null;
    for (var left = Iterators.peekingIterator(clicks.iterator()); left.hasNext(); ) {
      List<LoggedClick> run = nextRun(left);
      ObjectId id = new ObjectId();
      byte[] body = LineFormat.encode(run);
      if (next == null || next.offset() + body.length > settings.largestItem().asLongValue()) {
        next = new Copy(LogPart.objectKey(Kind.SINGLE, account, now, id), 0);
      }
      made.add(
          new LogPart(
              id,
              account,
              Instant.ofEpochMilli(run.getFirst().timeMillis()),
              Instant.ofEpochMilli(run.getLast().timeMillis()),
              run.size(),
              body.length,
              LinkFilter.of(run.stream().map(LoggedClick::link).collect(Collectors.toSet())),
              now,
              new Binary(body),
              copies.contains(Kind.SINGLE) ? next : null,
              null,
              local ? null : copies,
              local ? null : dropBodyAt,
              local ? now.plus(settings.localTtl()) : null));
      next = new Copy(next.object(), next.offset() + body.length);
    }
    return made;
  }

  private static List<Kind> copiesFor(Strategy strategy) {
    return switch (strategy) {
      case SINGLE -> List.of(Kind.SINGLE);
      case BATCH -> List.of(Kind.BATCH);
      case SINGLE_AND_BATCH -> List.of(Kind.SINGLE, Kind.BATCH);
    };
  }

  /** No run crosses a minute, which tells a reader how far back a part that it needs can start. */
  private static List<LoggedClick> nextRun(PeekingIterator<LoggedClick> left) {
    List<LoggedClick> run = new ArrayList<>(List.of(left.next()));
    int characters = 0;
    while (left.hasNext()
        && run.size() < CLICKS_A_PART
        && characters < CHARACTERS_A_PART
        && minuteOf(left.peek()) == minuteOf(run.getFirst())
        && left.peek().timeMillis() >= run.getLast().timeMillis()) {
      run.add(left.next());
      characters += lengthOf(run.getLast());
    }
    return run;
  }

  private static int lengthOf(LoggedClick click) {
    int length = click.address().length();
    for (String name : click.visitor().names()) {
      length += name.length();
    }
    return length;
  }

  private static long minuteOf(LoggedClick click) {
    return Math.floorDiv(click.timeMillis(), MINUTE_MILLIS);
  }
}
