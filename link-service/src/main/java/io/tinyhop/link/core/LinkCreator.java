package io.tinyhop.link.core;

import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.link.parts.addresses.Codes;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.Aliases;
import io.tinyhop.link.parts.fields.Choices;
import io.tinyhop.link.parts.fields.FieldRules;
import io.tinyhop.link.parts.fields.LinkRequest;
import io.tinyhop.link.parts.moderation.AllowedHosts;
import io.tinyhop.link.parts.moderation.HostRule;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkNames;
import io.tinyhop.links.Links;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.Failures;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.jspecify.annotations.Nullable;

/** Gives a request its link. The insert decides who gets a code, never a read before it. */
@Singleton
public class LinkCreator {
  /** The link for a request, and whether the request made it. */
  public record Creation(Link link, boolean isNew) {}

  private static final Duration SMALLEST_RENEWAL = Duration.ofSeconds(1);

  /** Enough to share round trips to MongoDB, and too few to fill the queue for password hashes. */
  private static final int AT_ONCE = 50;

  private final LinkAudit audit;
  private final Limits limits;
  private final FieldRules rules;
  private final HostRule hosts;
  private final AliasShadows shadows;
  private final LinkAddresses addresses;
  private final Links links;
  private final LinkWriter writer;
  private final DeletedCodes deletedCodes;
  private final Clock clock;
  private final LinkNames names;

  LinkCreator(
      Limits limits,
      FieldRules rules,
      HostRule hosts,
      AliasShadows shadows,
      LinkAddresses addresses,
      Links links,
      LinkWriter writer,
      DeletedCodes deletedCodes,
      Clock clock,
      LinkAudit audit,
      LinkNames names) {
    this.names = names;
    this.audit = audit;
    this.limits = limits;
    this.rules = rules;
    this.hosts = hosts;
    this.shadows = shadows;
    this.addresses = addresses;
    this.links = links;
    this.writer = writer;
    this.deletedCodes = deletedCodes;
    this.clock = clock;
  }

  public Creation create(Actor actor, LinkRequest request) {
    admit(actor, 1);
    return make(actor.owner(), request, link -> audit.of(actor, Action.LINK_CREATED, link, null));
  }

  /**
   * Makes links side by side, and gives an outcome for each request, in order. A request that
   * cannot be read throws its problem when it is asked for.
   */
  public <T> List<T> createAll(
      Actor actor,
      List<Supplier<LinkRequest>> requests,
      Function<Creation, T> made,
      Function<Problem, T> refused) {
    admit(actor, requests.size());
    // After one request has met an outage the rest are not tried, as each would wait for it too.
    AtomicReference<@Nullable Problem> outage = new AtomicReference<>();
    AuditLog.Pending entry =
        audit.counting(actor, count -> Action.LINKS_CREATED.on(Action.some(count)));
    return requests.stream()
        .gather(
            Gatherers.<Supplier<LinkRequest>, T>mapConcurrent(
                AT_ONCE,
                request -> {
                  Problem known = outage.get();
                  try {
                    if (known != null) {
                      return refused.apply(known);
                    }
                    return made.apply(make(actor.owner(), request.get(), _ -> entry));
                  } catch (RuntimeException e) {
                    Problem problem = Failures.problemOf(e);
                    if (problem.type() == ProblemType.UNAVAILABLE) {
                      outage.set(problem);
                    }
                    return refused.apply(problem);
                  }
                }))
        .toList();
  }

  private void admit(Actor actor, int links) {
    actor.requireLinkWriter();
    limits.take(Limit.CREATE, actor.owner().toHexString(), links);
  }

  private Creation make(
      ObjectId owner, LinkRequest request, Function<Link, AuditLog.Pending> entryOf) {
    String domain = addresses.domainOf(request.domain());
    if (!addresses.isOpenTo(domain, owner)) {
      throw ProblemType.FORBIDDEN.because(LinkAddresses.KEPT_FOR_TEAMS);
    }
    Optional<String> alias = request.alias().map(Aliases::checked);
    Choices choices = rules.choicesOf(request);
    hosts.check(choices.terms());
    AllowedHosts.check(addresses.settingsOf(domain), choices.terms());
    if (alias.isPresent() && request.codeLength().isPresent()) {
      throw Problem.invalid("codeLength", "is for a generated code. Leave it out, or the alias");
    } else if (alias.isPresent()) {
      String key = addresses.keyOn(domain, alias.get());
      shadows.check(key, owner);
      return claim(draftOf(key, owner, choices, false).calledBy(List.of(alias.get())), entryOf)
          .orElseThrow(
              () ->
                  names
                      .find(key)
                      .map(link -> TakenBy.of(link, owner))
                      .orElse(TakenBy.OTHERS_DELETED_LINK)
                      .refusal());
    }
    Codes usual = addresses.codesOf(addresses.settingsOf(domain));
    Codes codes = new Codes(request.codeLength().orElse(usual.length()), usual.alphabet());
    for (int round = 0; ; round++) {
      boolean plain = request.isPlain() && round == 0;
      Stream<String> keys =
          IntStream.range(0, codes.attempts())
              .mapToObj(
                  attempt ->
                      addresses.keyOn(
                          domain,
                          plain
                              ? codes.candidate(owner, choices.terms(), 0, attempt)
                              : codes.random(attempt)));
      Optional<Creation> creation =
          (codes.canRunShort() ? worthTrying(keys.toList(), owner, choices, plain) : keys)
              .flatMap(key -> claim(draftOf(key, owner, choices, plain), entryOf).stream())
              .findFirst();
      if (creation.isPresent()) {
        return creation.get();
      }
    }
  }

  /**
   * One read spares a crowded domain a refused insert for each candidate, and keeps a new link off
   * the code of its owner's deleted one. The link that may answer the same request comes first.
   */
  private Stream<String> worthTrying(
      List<String> keys, ObjectId owner, Choices choices, boolean plain) {
    Map<String, Boolean> taken = links.takenAmong(keys, owner, choices.terms().url());
    return Stream.concat(
        keys.stream().filter(key -> plain && taken.getOrDefault(key, false)),
        keys.stream().filter(key -> !taken.containsKey(key)));
  }

  private Link draftOf(String key, ObjectId owner, Choices choices, boolean plain) {
    return Link.create(key, owner, choices.terms(), choices.labels(), plain, clock.instant());
  }

  /** Empty when some other link has the code. */
  private Optional<Creation> claim(Link wanted, Function<Link, AuditLog.Pending> entryOf) {
    AuditLog.Pending entry = entryOf.apply(wanted);
    return writer.add(wanted, entry)
        ? Optional.of(new Creation(wanted, true))
        : contest(wanted, entry);
  }

  @Retry(
      retryOn = Overtaken.class,
      maxRetries = -1,
      maxDuration = Overtaken.PATIENCE_MILLIS,
      jitter = 10)
  Optional<Creation> contest(Link wanted, AuditLog.Pending entry) {
    Link document = links.findById(wanted.key());
    if (document == null) {
      Overtaken.unless(writer.add(wanted, entry)); // It has been purged since the first insert.
      return Optional.of(new Creation(wanted, true));
    }
    Link holder = names.behind(document);
    if (!holder.owner().equals(wanted.owner())) {
      return Optional.empty();
    } else if (holder.blocked() && (holder.blockReasons().byHand() || !wanted.plain())) {
      throw ProblemType.FORBIDDEN.because("An operator has blocked this link.");
    } else if (wanted.plain() ? !answersTheSameRequest(holder, wanted) : !holder.deleted()) {
      return Optional.empty();
    }
    return Optional.of(
        holder.deleted() ? takeOverCode(document, holder, wanted, entry) : renew(holder, wanted));
  }

  private static boolean answersTheSameRequest(Link holder, Link wanted) {
    return holder.plain()
        && holder.terms().withExpiresAt(wanted.terms().expiresAt()).equals(wanted.terms());
  }

  private Creation takeOverCode(Link document, Link holder, Link wanted, AuditLog.Pending entry) {
    Link successor = wanted.takingCodeOf(document, clock.instant());
    writer.commit(
        List.of(entry), transaction -> deletedCodes.take(transaction, document, holder, successor));
    return new Creation(successor, true);
  }

  private Creation renew(Link holder, Link wanted) {
    Instant expiresAt = wanted.terms().expiresAt();
    if (expiresAt.isBefore(holder.terms().expiresAt().plus(SMALLEST_RENEWAL))) {
      return new Creation(holder, false);
    }
    Link renewed = holder.renewed(expiresAt, clock.instant());
    writer.change(holder, renewed, List.of());
    return new Creation(renewed, false);
  }
}
