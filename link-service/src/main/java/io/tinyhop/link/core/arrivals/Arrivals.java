package io.tinyhop.link.core.arrivals;

import io.tinyhop.audit.Action;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Callers;
import io.tinyhop.identity.Passwords;
import io.tinyhop.identity.Seats;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.AliasShadows;
import io.tinyhop.link.core.LinkAudit;
import io.tinyhop.link.core.Renames;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.moderation.HostRule;
import io.tinyhop.links.Sites;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bson.types.ObjectId;

/** Brings in links from elsewhere, under the same rules as a create. It overwrites nothing. */
@Singleton
public class Arrivals {

  private final Limits limits;
  private final Callers callers;
  private final Seats seats;
  private final LinkAddresses addresses;
  private final LinkAudit audit;
  private final HostRule hosts;
  private final AliasShadows shadows;
  private final Passwords passwords;
  private final ArrivalStore store;
  private final Patience patience;
  private final Renames renames;

  Arrivals(
      Limits limits,
      Callers callers,
      Seats seats,
      LinkAddresses addresses,
      LinkAudit audit,
      HostRule hosts,
      AliasShadows shadows,
      Passwords passwords,
      ArrivalStore store,
      Patience patience,
      Renames renames) {
    this.renames = renames;
    this.limits = limits;
    this.callers = callers;
    this.seats = seats;
    this.addresses = addresses;
    this.audit = audit;
    this.hosts = hosts;
    this.shadows = shadows;
    this.passwords = passwords;
    this.store = store;
    this.patience = patience;
  }

  /**
   * Refuses an actor who may make no links. An import is paced by the byte budget, so it takes no
   * tokens from the throttle, but it does not pass one that an operator has closed.
   */
  public void admit(Actor actor, boolean dryRun) {
    actor.requireLinkWriter();
    if (!dryRun) {
      limits.take(Limit.CREATE, actor.owner().toHexString(), 0);
    }
  }

  /** Refuses an actor who may not give links to other accounts. */
  public void admitForOthers(Actor actor) {
    if (!actor.caller().actsAsAdmin()) {
      throw ProblemType.FORBIDDEN.because(
          "Only an admin, signed in with a token, may keep the links' owners.");
    }
  }

  /** What became of a draft, and the code that it has or wanted. */
  public record Placed(Outcome outcome, String code) {}

  /** For at most so many drafts. A dry run stores nothing, and has the same outcomes. */
  public Run begin(Actor actor, boolean dryRun, long mostDrafts, Action.Deed deed)
      throws IOException {
    if (!dryRun) {
      audit.announce(actor, deed);
    }
    return new Run(actor, dryRun, new ClaimedCodes(mostDrafts));
  }

  /** One import. Its batches are placed one after another. */
  public final class Run implements AutoCloseable {
    private final Actor actor;
    private final boolean dryRun;
    private final ClaimedCodes claimed;
    private final Placement placement;

    private Run(Actor actor, boolean dryRun, ClaimedCodes claimed) {
      this.actor = actor;
      this.dryRun = dryRun;
      this.claimed = claimed;
      this.placement =
          new Placement(
              dryRun,
              claimed,
              store,
              (keys, owner) -> patience.retrying(() -> shadows.among(keys, owner)));
    }

    /** An outcome for each draft, in order. Throws a problem when the actor may not go on. */
    public List<Placed> place(List<Draft> batch) {
      // Hashing is slow, so it goes first: a host block and the search index both count on a link
      // being stored within seconds of its checks and its stamp.
      List<Draft> drafts = dryRun ? batch : withPasswordsHashed(batch);
      requireStillAdmitted();
      List<Optional<Outcome>> refusals = refusalsOf(drafts);
      Iterator<Placed> placed =
          placement
              .place(
                  IntStream.range(0, drafts.size())
                      .filter(i -> refusals.get(i).isEmpty())
                      .mapToObj(drafts::get)
                      .toList())
              .iterator();
      return IntStream.range(0, drafts.size())
          .mapToObj(
              i ->
                  refusals
                      .get(i)
                      .map(refusal -> new Placed(refusal, ""))
                      .orElseGet(
                          () -> {
                            Placed one = placed.next();
                            return new Placed(
                                withFormerCodes(drafts.get(i), one.outcome()), one.code());
                          }))
          .toList();
    }

    void requireStillAdmitted() {
      patience.retrying(this::stillAdmitted);
    }

    /** Whether a row of this import has the link of a key. */
    boolean hasPlaced(String key) {
      return claimed.has(key);
    }

    boolean isDryRun() {
      return dryRun;
    }

    ObjectId owner() {
      return actor.owner();
    }

    private Outcome withFormerCodes(Draft draft, Outcome placed) {
      if (dryRun || draft.formerCodes().isEmpty() || placed instanceof Outcome.Taken) {
        return placed;
      }
      long lost =
          draft.formerCodes().stream()
              .filter(
                  code ->
                      !patience.retrying(
                          () -> renames.addFormerCode(draft.key(0), draft.owner(), code)))
              .count();
      return lost == 0 ? placed : new Outcome.WithoutAFormerCode(placed == Outcome.Plain.IMPORTED);
    }

    private List<Optional<Outcome>> refusalsOf(List<Draft> drafts) {
      List<Boolean> blocked =
          patience.retrying(
              () ->
                  hosts.areBlocked(drafts.stream().map(draft -> Sites.of(draft.terms())).toList()));
      return IntStream.range(0, drafts.size())
          .mapToObj(
              i ->
                  blocked.get(i)
                      ? Optional.<Outcome>of(Outcome.Plain.HOST_BLOCKED)
                      : Optional.<Outcome>of(Outcome.Plain.DOMAIN_KEPT_FOR_TEAMS)
                          .filter(
                              _ ->
                                  !addresses.isOpenTo(
                                      drafts.get(i).domain().name(), drafts.get(i).owner())))
          .toList();
    }

    /** Only those that may be stored. */
    private List<Draft> withPasswordsHashed(List<Draft> batch) {
      return batch.stream()
          .map(
              draft -> {
                String password = draft.password();
                return password == null
                        || placement.isStored(draft)
                        || refusalsOf(List.of(draft)).getFirst().isPresent()
                    ? draft
                    : draft.withPasswordHash(patience.retrying(() -> passwords.hash(password)));
              })
          .toList();
    }

    private Caller stillAdmitted() {
      admit(actor, dryRun);
      Caller caller = actor.caller();
      if (!callers.stillStands(caller)) {
        throw ProblemType.FORBIDDEN.because(
            caller.isTeamKey() ? "The key was revoked." : "The account was disabled or deleted.");
      }
      return caller.seat() == null ? caller : seats.take(caller, actor.owner(), TeamRole.EDITOR);
    }

    @Override
    public void close() {
      claimed.close();
    }
  }
}
