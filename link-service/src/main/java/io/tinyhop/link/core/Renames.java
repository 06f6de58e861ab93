package io.tinyhop.link.core;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.ClientSession;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.Aliases;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkNames;
import io.tinyhop.links.Links;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.jspecify.annotations.Nullable;

/** Gives a link another code. It keeps its key, and a claim makes the new code lead to it. */
@Singleton
public class Renames {
  public static final int MOST_FORMER_CODES = 20;

  /**
   * A link's codes, the current one first, and the claim that they need.
   *
   * @param ended the owner's deleted link or its claim, whose key the claim takes
   * @param holder that deleted link
   */
  record Plan(
      List<String> codes, @Nullable Link claim, @Nullable Link ended, @Nullable Link holder) {
    static Plan keeping(List<String> codes) {
      return new Plan(codes, null, null, null);
    }
  }

  private final Links links;
  private final LinkNames names;
  private final LinkAddresses addresses;
  private final AliasShadows shadows;
  private final DeletedCodes deletedCodes;
  private final LinkWriter writer;
  private final Clock clock;

  Renames(
      Links links,
      LinkNames names,
      LinkAddresses addresses,
      AliasShadows shadows,
      DeletedCodes deletedCodes,
      LinkWriter writer,
      Clock clock) {
    this.links = links;
    this.names = names;
    this.addresses = addresses;
    this.shadows = shadows;
    this.deletedCodes = deletedCodes;
    this.writer = writer;
    this.clock = clock;
  }

  Plan to(Link link, String typed) {
    if (typed.equals(link.code())) {
      return Plan.keeping(link.codes());
    }
    String alias = Aliases.checked(typed);
    return planOf(link, alias, Stream.concat(Stream.of(alias), link.codes().stream()));
  }

  /** For an import. Returns false when the code cannot be had. Safe to repeat. */
  @Retry(
      retryOn = Overtaken.class,
      maxRetries = -1,
      maxDuration = Overtaken.PATIENCE_MILLIS,
      jitter = 10)
  public boolean addFormerCode(String key, ObjectId owner, String code) {
    Link read =
        names.find(key).filter(link -> !link.deleted() && link.owner().equals(owner)).orElse(null);
    if (read == null || read.codes().contains(code)) {
      return read != null;
    }
    Plan plan;
    try {
      plan = planOf(read, code, Stream.concat(read.codes().stream(), Stream.of(code)));
    } catch (Problem taken) {
      return false;
    }
    Link changed = read.calledBy(plan.codes()).edited(read.terms(), read.labels(), clock.instant());
    writer.commit(List.of(), transaction -> store(transaction, read, changed, plan));
    return true;
  }

  /** Returns the documents that it wrote. Throws when one is no longer as it was read. */
  List<Link> store(ClientSession transaction, Link read, Link changed, Plan plan) {
    Overtaken.unless(links.change(transaction, read, changed));
    List<Link> written = new ArrayList<>(List.of(changed));
    Link claim = plan.claim();
    if (claim != null && plan.ended() != null) {
      written.addAll(
          deletedCodes.take(transaction, plan.ended(), requireNonNull(plan.holder()), claim));
    } else if (claim != null) {
      Overtaken.unless(links.addAll(transaction, List.of(claim)).getFirst());
      written.add(claim);
    }
    return written;
  }

  /** Release 2 left a deleted link its codes when they were used again. */
  List<String> codesLeftTo(Link link) {
    List<String> left = names.codesLeftTo(link, addresses.settingsOf(link.domain()));
    return left.isEmpty() ? List.of(LinkKeys.codeOf(link.key())) : left;
  }

  private Plan planOf(Link link, String added, Stream<String> wanted) {
    List<String> codes = wanted.distinct().toList();
    if (codes.size() > 1 + MOST_FORMER_CODES) {
      throw Problem.invalid(
          "alias", "cannot change again: the link has " + MOST_FORMER_CODES + " former codes");
    }
    String key = addresses.keyOn(link.domain(), added);
    Link document = links.findById(key);
    Link holder = document == null ? null : names.behind(document);
    if (holder != null) {
      if (holder.id().equals(link.id())) {
        return Plan.keeping(codes);
      } else if (!holder.owner().equals(link.owner()) || !holder.deleted() || holder.blocked()) {
        throw TakenBy.of(holder, link.owner()).refusal();
      }
    }
    if (!addresses.isOpenTo(link.domain(), link.owner())) {
      throw ProblemType.FORBIDDEN.because(LinkAddresses.KEPT_FOR_TEAMS);
    }
    shadows.check(key, link.owner());
    Instant now = clock.instant();
    Link claim = link.claimOn(key, now).withUnpublishedSince(now);
    return new Plan(
        codes, document == null ? claim : claim.takingCodeOf(document, now), document, holder);
  }
}
