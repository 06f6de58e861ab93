package io.tinyhop.link.core.arrivals;

import io.tinyhop.domains.Domains;
import io.tinyhop.link.parts.addresses.Codes;
import io.tinyhop.link.parts.fields.Choices;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.statistics.ClickCount;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * A link that is to come in, with its past.
 *
 * @param code null where one is to be generated
 * @param password to be hashed, which is put off until the link turns out to be new
 * @param variant tells apart the generated codes of drafts with one destination; 0 for a plain one
 */
public record Draft(
    ObjectId owner,
    Domains.Domain domain,
    Codes codes,
    @Nullable String code,
    List<String> formerCodes,
    Choices choices,
    @Nullable String password,
    boolean blocked,
    Instant createdAt,
    ClickCount count,
    long usedClicks,
    int variant) {
  LinkTerms terms() {
    return choices.terms();
  }

  /** Where another row with this destination has the first code, the labels choose the others. */
  String key(int attempt) {
    int offset =
        attempt == 0 || (choices.labels().equals(LinkLabels.NONE) && count.equals(ClickCount.NONE))
            ? variant
            : Codes.CANDIDATES + ((variant + labelsText().hashCode()) >>> 2);
    return LinkKeys.of(
        domain, code != null ? code : codes.candidate(owner, terms(), offset, attempt));
  }

  /** How many keys it can have. */
  int attempts() {
    return code == null ? codes.attempts() : 1;
  }

  /** Equal for rows that ask for the same link. */
  String fingerprint() {
    return owner + " " + (code == null ? terms().url() + labelsText() + variant : terms().url());
  }

  /**
   * With no code to go by, other labels mean another link, unless its owner has changed them since.
   */
  boolean hasTheLabelsOf(Holder holder) {
    return code != null
        || choices.labels().equals(LinkLabels.NONE)
        || holder.edited()
        || holder.isLabelled(choices.labels());
  }

  private String labelsText() {
    return Holder.textOf(choices.labels())
        + (count.equals(ClickCount.NONE) ? "" : "\n" + count.clicks() + " " + count.botClicks());
  }

  Draft withPasswordHash(String hash) {
    return new Draft(
        owner,
        domain,
        codes,
        code,
        formerCodes,
        new Choices(terms().withPasswordHash(hash), choices.labels()),
        null,
        blocked,
        createdAt,
        count,
        usedClicks,
        variant);
  }

  Link toLink(String key, Instant now) {
    if (password != null) {
      throw new IllegalStateException(
          "The link would be open, as its password has not been hashed");
    }
    Link link =
        Link.create(key, owner, terms(), choices.labels(), code == null && variant == 0, createdAt);
    Link named = code == null ? link : link.calledBy(List.of(code));
    return blocked ? named.blockedByHand(now) : named;
  }

  boolean hasTheAccessOf(LinkTerms other) {
    LinkTerms terms = terms();
    return terms.isPrivate() == other.isPrivate()
        && terms.viewers().equals(other.viewers())
        && Objects.equals(terms.maxClicks(), other.maxClicks())
        && (password != null || terms.passwordHash() != null) == (other.passwordHash() != null);
  }

  @Override
  public String toString() {
    return "Draft"; // Its fields include a password.
  }
}
