package io.tinyhop.link.adapters.limits;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.Page;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.limits.AccountBudgets;
import io.tinyhop.limits.Budget;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

@Path("/api/admin/overrides")
@Access(Access.Rule.ADMIN)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class OverridesResource {
  private static final int MOST_OF_A_LIMIT = 1000;

  /** The knobs that are set for one account, username or address. */
  record OverrideView(
      String kind,
      String name,
      String suffix,
      @Nullable String username,
      @Nullable String teamName,
      Map<String, BigDecimal> knobs) {}

  private final Teams teams;
  private final Limits limits;
  private final AccountBudgets budgets;
  private final Accounts accounts;

  OverridesResource(Limits limits, AccountBudgets budgets, Accounts accounts, Teams teams) {
    this.teams = teams;
    this.limits = limits;
    this.budgets = budgets;
    this.accounts = accounts;
  }

  @GET
  public Page<OverrideView> list() {
    List<OverrideView> all = new ArrayList<>();
    for (Limit limit : Limit.values()) {
      all.addAll(
          viewsOf(
              "throttle",
              limit.label(),
              limit.per(),
              limits.throttle(limit).overrides(MOST_OF_A_LIMIT)));
    }
    for (Budget budget : budgets.all()) {
      all.addAll(
          viewsOf("budget", budget.name(), Limit.Per.ACCOUNT, budget.overrides(MOST_OF_A_LIMIT)));
    }
    return new Page<>(all, null);
  }

  private List<OverrideView> viewsOf(
      String kind, String name, Limit.Per per, Map<String, Map<String, BigDecimal>> overrides) {
    Map<String, String> usernames = new HashMap<>();
    Map<String, String> teamNames = new HashMap<>();
    if (per == Limit.Per.ACCOUNT) {
      List<ObjectId> ids =
          overrides.keySet().stream().filter(ObjectId::isValid).map(ObjectId::new).toList();
      accounts
          .usernamesOf(ids)
          .forEach((id, username) -> usernames.put(id.toHexString(), username));
      teams.namesOf(ids).forEach((id, team) -> teamNames.put(id.toHexString(), team));
    }
    return overrides.entrySet().stream()
        .map(
            set ->
                new OverrideView(
                    kind,
                    name,
                    set.getKey(),
                    per == Limit.Per.USERNAME ? set.getKey() : usernames.get(set.getKey()),
                    teamNames.get(set.getKey()),
                    set.getValue()))
        .toList();
  }
}
