package io.tinyhop.api.memory;

import io.tinyhop.api.Sponsors;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.RequestScoped;
import java.util.ArrayList;
import java.util.List;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * What one request has reserved. It is given back when the request's work has ended and its reply
 * is written, and no sooner for a caller who hangs up.
 */
@RequestScoped
public class RequestMemory {
  private final MemoryBudget budget;
  private final Sponsors sponsors;
  private final List<MemoryPool.Reservation> held = new ArrayList<>(2);
  private @Nullable String caller;
  private boolean isLarge;
  private boolean isReplying;

  RequestMemory(MemoryBudget budget, Sponsors sponsors) {
    this.budget = budget;
    this.sponsors = sponsors;
  }

  /** For a route that finds its caller itself. The others' filter has called it. */
  public void begin(ObjectId accountOrTeam, long bytes) {
    beginFor(sponsors.of(accountOrTeam).toHexString(), bytes);
  }

  /** A caller who has no account is known by their address. */
  void beginFor(String caller, long bytes) {
    held.add(budget.reserve(caller, bytes));
    this.caller = caller;
    isLarge = MemoryBudget.isLarge(bytes);
  }

  /**
   * For a request that turns out to be heavy: reserves its worst case, once, or throws the problem
   * for a 503. A background job reserves nothing, since only one of each runs.
   */
  public void growBy(long bytes) {
    if (caller != null && !isLarge && !isReplying) {
      held.add(budget.reserveLarge(caller, bytes));
      isLarge = true;
    }
  }

  /**
   * A reply that has begun cannot be refused, so a route that reads on while it writes has reserved
   * for one read from the start.
   */
  void beginReply() {
    isReplying = true;
  }

  @PreDestroy
  void release() {
    held.forEach(MemoryPool.Reservation::close);
  }
}
