package io.tinyhop.api.handover;

import com.mongodb.client.ClientSession;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.RequestAudit;
import io.tinyhop.audit.Action;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Owners;
import io.tinyhop.identity.Seats;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.identity.teams.Transfers;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Says who may get links, and starts the transfer. link-service does the moving. */
@Singleton
public class Handovers {
  private static final int MOST_RUNNING = 10;

  /** A recipient whom the caller may choose, and the request's field that named them. */
  public record Heir(ObjectId id, String field) {}

  private final CurrentCaller caller;
  private final Transfers transfers;
  private final Owners owners;
  private final Accounts accounts;
  private final Seats seats;
  private final RequestAudit audit;

  Handovers(
      CurrentCaller caller,
      Transfers transfers,
      Owners owners,
      Accounts accounts,
      Seats seats,
      RequestAudit audit) {
    this.caller = caller;
    this.transfers = transfers;
    this.owners = owners;
    this.accounts = accounts;
    this.seats = seats;
    this.audit = audit;
  }

  /** An admin may name anyone. Others may name themselves, or a team in which they may write. */
  public Heir heirOf(String field, Recipient named, boolean asAdmin) {
    String team = named.team();
    String username = named.username();
    if (team != null && username == null) {
      ObjectId id = Teams.idOf(team);
      return new Heir(
          asAdmin ? id : seats.takeAfresh(caller.get(), id, TeamRole.EDITOR).owner(), field);
    } else if (username == null || team != null) {
      throw Problem.invalid(field, "must have either a team or a username");
    } else if (asAdmin) {
      return new Heir(
          accounts
              .named(username)
              .orElseThrow(() -> Problem.invalid(field, "has no account here"))
              .id(),
          field);
    } else if (!Account.keyOf(username).equals(Account.keyOf(caller.get().username()))) {
      throw ProblemType.FORBIDDEN.because(
          "Only an admin may hand links to someone else. Move them to a team that you share.");
    }
    return new Heir(caller.get().accountId(), field);
  }

  /**
   * For an account or a team that the same transaction goes on to delete. Its links are erased only
   * when those that are to move have gone.
   */
  public void beforeDeleting(ClientSession transaction, ObjectId owner, Optional<Heir> heir) {
    transfers.requireNoneRunning(transaction, owner);
    heir.ifPresent(to -> start(transaction, owner, to, null));
  }

  /** With no keys, all the links move. Returns the transfer's id. */
  public ObjectId start(
      ClientSession transaction, ObjectId from, Heir heir, @Nullable List<String> keys) {
    ObjectId to = heir.id();
    if (from.equals(to)) {
      throw Problem.invalid(heir.field(), "has these links already");
    }
    String source = owners.hold(transaction, from).orElseThrow(Handovers::gone);
    String target = owners.hold(transaction, to).orElseThrow(Handovers::gone);
    var transfer =
        new Transfers.Transfer(
            new ObjectId(), from, to, keys, caller.get().accountId(), 0, Instant.now(), null);
    // A transfer of all takes whatever arrives meanwhile, and two could pass links to and fro for
    // ever.
    if (transfers.anyOfAllRunningFrom(transaction, to)
        || (keys == null && transfers.anyRunningTo(transaction, from))
        || !transfers.addWithin(transaction, MOST_RUNNING, transfer)) {
      throw ProblemType.CONFLICT.because(
          "Another handover of these links is running. Try again when it is done.");
    }
    String which = keys == null ? "all links" : Action.some(keys.size());
    audit.record(
        transaction, from, Action.LINKS_SENT.on(which, "from " + source + " to " + target));
    audit.record(
        transaction, to, Action.LINKS_RECEIVED.on(which, "from " + source + " to " + target));
    return transfer.id();
  }

  private static Problem gone() {
    return ProblemType.NOT_FOUND.because("The account or the team does not exist.");
  }
}
