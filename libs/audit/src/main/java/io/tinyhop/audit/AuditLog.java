package io.tinyhop.audit;

import com.mongodb.client.ClientSession;
import io.tinyhop.audit.AuditEntries.AuditEntry;
import io.tinyhop.service.problems.Problem;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.bson.types.ObjectId;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Writes the audit log. No deed is stored without its entry. */
@Singleton
public class AuditLog {
  /** An entry that waits for its deed's transaction. */
  public static final class Pending {
    private final ObjectId id;
    private final boolean counts;
    private final IntFunction<AuditEntry> worded;

    private Pending(ObjectId id, boolean counts, IntFunction<AuditEntry> worded) {
      this.id = id;
      this.counts = counts;
      this.worded = worded;
    }
  }

  /** Does a deed, or throws the problem that refuses it. */
  public interface Work<T, E extends Exception> {
    T run() throws E;
  }

  private final AuditEntries entries;
  private final Duration retention;
  private final int instance = new SecureRandom().nextInt();
  private final AtomicLong lastMicros = new AtomicLong();

  AuditLog(
      AuditEntries entries, @ConfigProperty(name = "tinyhop.audit.retention") Duration retention) {
    this.entries = entries;
    this.retention = retention;
  }

  /** Commits with the deed itself. */
  public void record(
      ClientSession transaction, Author author, @Nullable ObjectId owner, Action.Deed deed) {
    record(transaction, List.of(pending(author, owner, deed)));
  }

  /** An entry that counts is listed once for each link that this transaction reaches. */
  public void record(ClientSession transaction, List<Pending> due) {
    entries.add(
        transaction,
        due.stream().filter(entry -> !entry.counts).map(entry -> entry.worded.apply(1)).toList());
    due.stream()
        .filter(entry -> entry.counts)
        .collect(Collectors.toMap(entry -> entry, _ -> 1, Integer::sum))
        .forEach((entry, more) -> entries.count(transaction, entry.id, more, entry.worded));
  }

  /** For what changes nothing else, such as a refused sign-in, or has yet to begin. */
  public void recordAlone(Author author, @Nullable ObjectId owner, Action.Deed deed) {
    entries.persist(pending(author, owner, deed).worded.apply(1));
  }

  /**
   * For a deed that no transaction can hold, such as a write to Redis. The entry goes first, and is
   * taken back only if the deed is refused. So a crash can leave an entry too many, never too few.
   */
  public <T, E extends Exception> T recordAhead(Author author, Action.Deed deed, Work<T, E> work)
      throws E {
    Pending entry = pending(author, null, deed);
    entries.persist(entry.worded.apply(1));
    try {
      return work.run();
    } catch (Problem refusal) {
      entries.deleteById(entry.id);
      throw refusal;
    }
  }

  public Pending pending(Author author, @Nullable ObjectId owner, Action.Deed deed) {
    return pending(author, owner, false, _ -> deed);
  }

  private Pending pending(
      Author author, @Nullable ObjectId owner, boolean counts, IntFunction<Action.Deed> deedOf) {
    // An ordinary id keeps the order of different instances only to the second.
    long micros =
        lastMicros.updateAndGet(
            last -> Math.max(last + 1, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now())));
    Instant at = Instant.ofEpochMilli(micros / 1000);
    var id = new ObjectId(ByteBuffer.allocate(12).putLong(micros).putInt(instance).array());
    return new Pending(
        id,
        counts,
        steps -> {
          Action.Deed deed = deedOf.apply(steps);
          return new AuditEntry(
              id,
              at,
              owner,
              author.username(),
              author.key(),
              deed.action().label(),
              deed.subject(),
              deed.detail(),
              at.plus(retention),
              counts ? steps : null);
        });
  }

  /** One entry for a deed that takes several transactions. It says how many links are done. */
  public Pending counting(Author author, ObjectId owner, IntFunction<Action.Deed> deed) {
    return pending(author, owner, true, deed);
  }
}
