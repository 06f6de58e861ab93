package io.tinyhop.clicklog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tinyhop.clicklog.LogPart.Copy;
import io.tinyhop.clicklog.LogPart.Kind;
import io.tinyhop.limits.AccountBudgets;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.bson.types.ObjectId;

/**
 * Copies parts to S3. An object's key and content are fixed in MongoDB before it is uploaded, and
 * its parts are marked after, so an upload that is cut short is simply made again.
 */
@Singleton
public class LogArchiver {
  private static final int PARTS_A_ROUND = 200;

  private final LogSettings settings;
  private final LogParts parts;
  private final RemoteStore remote;
  private final AccountBudgets budgets;
  private final Transactions transactions;

  /** Left out for a while, so that their parts do not stand in front of everyone else's. */
  private final Cache<ObjectId, Boolean> overBudget =
      Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(5)).build();

  LogArchiver(
      LogSettings settings,
      LogParts parts,
      RemoteStore remote,
      AccountBudgets budgets,
      Transactions transactions) {
    this.settings = settings;
    this.parts = parts;
    this.remote = remote;
    this.budgets = budgets;
    this.transactions = transactions;
  }

  public boolean hasRemote() {
    return remote.isSetUp();
  }

  /**
   * Returns whether there may be more to do at once. It asks before each object whether to go on.
   */
  public boolean archiveSome(BooleanSupplier mayGoOn) {
    Instant now = Instant.now();
    boolean more = archive(Kind.SINGLE, now, mayGoOn);
    more |= archive(Kind.BATCH, now.truncatedTo(ChronoUnit.MINUTES), mayGoOn);
    parts.dropCopiedBodies();
    return more;
  }

  private boolean archive(Kind kind, Instant writtenBefore, BooleanSupplier mayGoOn) {
    List<LogPart> waiting =
        parts.awaiting(kind, writtenBefore, Set.copyOf(overBudget.asMap().keySet()), PARTS_A_ROUND);
    Set<ObjectId> done = new HashSet<>();
    for (LogPart part : waiting) {
      if (done.contains(part.id()) || overBudget.getIfPresent(part.account()) != null) {
        continue;
      }
      Copy copy = part.copy(kind);
      Optional<String> object = copy == null ? planBatch(part) : Optional.of(copy.object());
      List<LogPart> content = object.map(key -> parts.inObject(part, kind, key)).orElse(List.of());
      if (!mayGoOn.getAsBoolean()) {
        return false;
      } else if (!content.isEmpty()) {
        upload(object.orElseThrow(), content, kind);
      }
      content.forEach(copied -> done.add(copied.id()));
    }
    return waiting.size() == PARTS_A_ROUND;
  }

  /** Gives an account's parts of one minute their places in an object, all of them or none. */
  private Optional<String> planBatch(LogPart one) {
    List<LogPart> members = parts.unbatchedBeside(one);
    if (members.isEmpty()) {
      return Optional.empty();
    }
    String object =
        LogPart.objectKey(Kind.BATCH, one.account(), one.writtenAt(), members.getFirst().id());
    return transactions.run(
        Duration.ofSeconds(30),
        transaction -> {
          long offset = 0;
          for (LogPart member : members) {
            if (offset > 0 && offset + member.bytes() > settings.largestItem().asLongValue()) {
              break;
            } else if (!parts.placeInBatch(transaction, member, new Copy(object, offset))) {
              throw new IllegalStateException("Another uploader is planning the same batch");
            }
            offset += member.bytes();
          }
          return Optional.of(object);
        });
  }

  private void upload(String object, List<LogPart> content, Kind kind) {
    int bytes = content.stream().mapToInt(LogPart::bytes).sum();
    ObjectId account = content.getFirst().account();
    if (budgets.pace(budgets.remoteWrites(), account.toHexString(), bytes).isPositive()) {
      overBudget.put(account, true);
      return;
    }
    ByteBuffer joined = ByteBuffer.allocate(bytes);
    for (LogPart part : content) {
      // A body goes only once the whole object is there, or when its account has left.
      parts
          .findByIdOptional(part.id())
          .map(LogPart::body)
          .ifPresent(body -> joined.put(body.getData()));
    }
    if (!joined.hasRemaining()) {
      try {
        remote.put(object, joined.flip());
      } catch (Problem unavailable) {
        // Or the tries during an outage would spend the budget for catching up.
        budgets.pace(budgets.remoteWrites(), account.toHexString(), -bytes);
        throw unavailable;
      }
    }
    parts.markCopied(content, kind);
  }
}
