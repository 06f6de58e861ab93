package io.tinyhop.link.imports;

import io.tinyhop.counts.ClickCount;
import io.tinyhop.identity.Passwords;
import io.tinyhop.link.create.Codes;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import java.time.Instant;
import java.util.Objects;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * A link that a row asks for.
 *
 * @param code null where one is to be generated
 * @param password to be hashed, which is put off until the link turns out to be new
 * @param variant tells apart the generated codes of rows with one destination; 0 for a plain row
 */
record Draft(
    String domain,
    @Nullable String code,
    LinkTerms terms,
    LinkLabels labels,
    @Nullable String password,
    boolean blocked,
    Instant createdAt,
    ClickCount count,
    long usedClicks,
    int variant) {
  String key(ObjectId owner, int attempt) {
    return LinkKeys.of(
        domain, code != null ? code : Codes.candidate(owner, terms, variant + attempt));
  }

  Link toLink(String key, ObjectId owner, Passwords passwords) {
    LinkTerms whole = password == null ? terms : terms.withPasswordHash(passwords.hash(password));
    Link link = Link.create(key, owner, whole, labels, code == null && variant == 0, createdAt);
    return blocked ? link.withBlock(true, Instant.now()) : link;
  }

  boolean hasTheAccessOf(LinkTerms other) {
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
