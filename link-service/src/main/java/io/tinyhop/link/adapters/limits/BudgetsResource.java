package io.tinyhop.link.adapters.limits;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.Page;
import io.tinyhop.api.RequestAudit;
import io.tinyhop.audit.Action;
import io.tinyhop.limits.AccountBudgets;
import io.tinyhop.limits.Budget;
import io.tinyhop.limits.KnobStore;
import io.tinyhop.limits.Limit;
import io.tinyhop.service.problems.ProblemType;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.List;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/admin/budgets")
@Access(Access.Rule.ADMIN)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class BudgetsResource {
  record BudgetChange(@Nullable Long bytes, @Nullable Integer window) {}

  /** The knobs in force, and for one account what it has used of this window. */
  record BudgetView(
      String name,
      @Nullable String suffix,
      long bytes,
      int window,
      List<String> overridden,
      @Nullable Long used,
      Instant resetsAt) {}

  private final RequestAudit audit;
  private final List<Budget> budgets;
  private final Suffixes suffixes;

  BudgetsResource(AccountBudgets budgets, Suffixes suffixes, RequestAudit audit) {
    this.audit = audit;
    this.budgets = budgets.all();
    this.suffixes = suffixes;
  }

  @GET
  public Page<BudgetView> list() {
    return new Page<>(budgets.stream().map(budget -> view(budget, KnobStore.ALL)).toList(), null);
  }

  @GET
  @Path("/{name}")
  public BudgetView get(@RestPath String name, @RestQuery @Nullable String suffix) {
    return view(named(name), suffixes.of(Limit.Per.ACCOUNT, suffix));
  }

  @PUT
  @Path("/{name}")
  @Consumes(MediaType.APPLICATION_JSON)
  public BudgetView set(
      @RestPath String name, @RestQuery @Nullable String suffix, @NotNull BudgetChange change) {
    Budget budget = named(name);
    String account = suffixes.of(Limit.Per.ACCOUNT, suffix);
    Action.Deed deed =
        Action.LIMIT_SET.on(
            Suffixes.describe(name, suffix),
            "bytes %s, window %s"
                .formatted(Suffixes.given(change.bytes()), Suffixes.given(change.window())));
    return audit.recordAhead(
        deed,
        () -> {
          budget.set(account, change.bytes(), change.window());
          return view(budget, account);
        });
  }

  @DELETE
  @Path("/{name}")
  public void reset(@RestPath String name, @RestQuery @Nullable String suffix) {
    Budget budget = named(name);
    audit.recordAhead(
        Action.LIMIT_RESET.on(Suffixes.describe(name, suffix)),
        () -> {
          budget.reset(suffixes.of(Limit.Per.ACCOUNT, suffix));
          return budget;
        });
  }

  private static BudgetView view(Budget budget, String suffix) {
    Budget.Decision now = budget.peek(suffix);
    boolean all = suffix.equals(KnobStore.ALL);
    return new BudgetView(
        budget.name(),
        all ? null : suffix,
        now.knobs().bytes(),
        now.knobs().window(),
        budget.knobsSetOn(suffix),
        all ? null : now.used(),
        now.windowEnd());
  }

  private Budget named(String name) {
    return budgets.stream()
        .filter(budget -> budget.name().equals(name))
        .findAny()
        .orElseThrow(
            () ->
                ProblemType.NOT_FOUND.because(
                    "No budget has this name. /api/admin/budgets lists them."));
  }
}
