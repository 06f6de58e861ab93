package io.tinyhop.links;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.mongodb.panache.common.MongoEntity;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * A link as MongoDB holds it.
 *
 * @param key stays whatever the link is called later, until it is deleted and its code used again
 * @param id what clicks belong to, so that a code used again starts with none
 * @param words made from its code, destination and title
 * @param stamp made anew by each change, so that the search index can tell what it has not seen
 * @param sites the hosts of its destinations, and the domains above those
 * @param plain whether its owner gets this link again by repeating the request that made it
 * @param blocked for any reason
 * @param unpublishedSince set by each change, and cleared once the caches surely know of it
 * @param name its code, where that is not the one in its key
 * @param formerExpiry what a delete replaced
 * @param purging set once its clicks may be gone
 * @param claim set on a document that only holds a key for another link. It is stored as a deleted
 *     link of nobody's, so that no list has it.
 * @param blockedBy only where a host is among the reasons: see {@link #blockReasons}
 */
@MongoEntity(collection = "links")
@RecordBuilder
public record Link(
    @BsonId String key,
    ObjectId id,
    ObjectId owner,
    LinkTerms terms,
    LinkLabels labels,
    String words,
    ObjectId stamp,
    List<String> sites,
    boolean plain,
    boolean deleted,
    boolean blocked,
    Instant createdAt,
    int version,
    @Nullable Instant unpublishedSince,
    @Nullable String name,
    @Nullable List<String> formerCodes,
    @Nullable Instant formerExpiry,
    @Nullable Boolean purging,
    @Nullable Claim claim,
    @Nullable Check check,
    @Nullable BlockReasons blockedBy,
    @Nullable Replaced replaced)
    implements LinkBuilder.With {
  private static final ObjectId NOBODY = new ObjectId(new byte[12]);

  public static Link create(
      String key, ObjectId owner, LinkTerms terms, LinkLabels labels, boolean plain, Instant now) {
    return new Link(
        key,
        new ObjectId(),
        owner,
        terms,
        labels,
        SearchWords.of(key, terms, labels, false),
        new ObjectId(),
        Sites.of(terms),
        plain,
        false,
        false,
        now,
        1,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  /** The ids of those that have {@code maxClicks}. */
  public static List<ObjectId> limitedAmong(List<Link> links) {
    return links.stream().filter(link -> link.terms.maxClicks() != null).map(Link::id).toList();
  }

  public String code() {
    return name == null ? LinkKeys.codeOf(key) : name;
  }

  /** Its code, and then the former ones. */
  public List<String> codes() {
    return codesOf(key, name, formerCodes);
  }

  static List<String> codesOf(String key, @Nullable String name, @Nullable List<String> former) {
    return Stream.concat(
            Stream.of(requireNonNullElse(name, LinkKeys.codeOf(key))),
            requireNonNullElse(former, List.<String>of()).stream())
        .toList();
  }

  /** A host name, or {@link LinkKeys#DEFAULT_DOMAIN}. */
  public String domain() {
    return LinkKeys.domainOf(key);
  }

  /** An imported link is here since long after its creation, and its id tells the second. */
  public Instant storedAt() {
    Instant made = id.getDate().toInstant();
    return createdAt.isAfter(made) ? createdAt : made;
  }

  /** Not a change by itself. The first code is the current one, and each must lead to this link. */
  public Link calledBy(List<String> codes) {
    return withName(codes.getFirst().equals(LinkKeys.codeOf(key)) ? null : codes.getFirst())
        .withFormerCodes(codes.size() == 1 ? null : List.copyOf(codes.subList(1, codes.size())));
  }

  /** The document that makes another key lead here. */
  public Link claimOn(String otherKey, Instant now) {
    return claim(otherKey, new Claim(key, id), now);
  }

  static Link claim(String otherKey, Claim claim, Instant now) {
    return create(otherKey, NOBODY, LinkTerms.of("", LinkTerms.NEVER), LinkLabels.NONE, false, now)
        .withDeleted(true)
        .withWords("")
        .withClaim(claim);
  }

  /**
   * This claim, made an ended link like any other, so that the caches hear of it before it goes.
   */
  public Link released(Instant endedAt, Instant now) {
    return withClaim(null).withTerms(terms.withExpiresAt(endedAt)).changedAt(now);
  }

  public Link renewed(Instant expiresAt, Instant now) {
    return withTerms(terms.withExpiresAt(expiresAt)).changedAt(now);
  }

  /** With other terms, it no longer answers the request that made it. */
  public Link edited(LinkTerms newTerms, LinkLabels newLabels, Instant now) {
    return withPlain(plain && newTerms.equals(terms))
        .withCheck(newTerms.url().equals(terms.url()) && !newTerms.isProtected() ? check : null)
        .withTerms(newTerms)
        .withLabels(newLabels)
        .changedAt(now);
  }

  /** No cache holds labels, so none needs to hear of it. */
  public Link relabelled(LinkLabels newLabels, Instant now) {
    return withLabels(newLabels).changedAt(now).withUnpublishedSince(unpublishedSince);
  }

  /**
   * Its code was made for its first owner's request, so it answers none of the new one's. One that
   * leaves a blocked account stays blocked, as if by hand.
   */
  public Link movedTo(ObjectId newOwner, boolean leavesABlock, boolean meetsABlock, Instant now) {
    BlockReasons reasons = blockReasons();
    return withOwner(newOwner)
        .withPlain(false)
        .withReasons(
            deleted
                ? reasons
                : reasons
                    .withHand(reasons.byHand() || reasons.isByAccount() || leavesABlock)
                    .withAccount(meetsABlock))
        .changedAt(now);
  }

  /** A block with no reasons stored is by hand. */
  public BlockReasons blockReasons() {
    return requireNonNullElse(blockedBy, new BlockReasons(blocked, List.of(), null));
  }

  public Link blockedFor(BlockReasons reasons, Instant now) {
    return withReasons(reasons).changedAt(now);
  }

  public Link blockedByHand(Instant now) {
    return blockedFor(blockReasons().withHand(true), now);
  }

  private Link withReasons(BlockReasons reasons) {
    return withBlocked(reasons.any())
        .withBlockedBy(reasons.hosts().isEmpty() && !reasons.isByAccount() ? null : reasons);
  }

  /** Deleted by its owner, who must not free a blocked code by bringing its purge forward. */
  public Link withdrawn(Instant now) {
    Link remembering =
        withFormerExpiry(terms.expiresAt()).withReasons(blockReasons().withAccount(false));
    return blockReasons().byHand() && terms.expiresAt().isAfter(now)
        ? remembering.withDeleted(true).changedAt(now)
        : remembering.asDeleted(now);
  }

  /** A deleted link expires when it ceased to serve, so that one rule purges both kinds. */
  public Link asDeleted(Instant now) {
    return withTerms(terms.withExpiresAt(endOfService(now))).withDeleted(true).changedAt(now);
  }

  /** An expired link that has a fallback has served until now. */
  private Instant endOfService(Instant now) {
    return terms.expiresAt().isBefore(now) && (deleted || terms.fallback() == null)
        ? terms.expiresAt()
        : now;
  }

  /** A link with no former expiry stored takes the usual one. */
  public Link restored(Instant usualExpiry, Instant now) {
    return withTerms(terms.withExpiresAt(requireNonNullElse(formerExpiry, usualExpiry)))
        .withFormerExpiry(null)
        .withDeleted(false)
        .changedAt(now);
  }

  /** Deleted, with nothing left of what its owner wrote but the addresses that it holds. */
  public Link erased(Instant now) {
    return withTerms(LinkTerms.of("", endOfService(now)).withForwardPath(terms.forwardPath()))
        .withCheck(null)
        .withLabels(LinkLabels.NONE)
        .withPlain(false)
        .asDeleted(now);
  }

  /** Out of use for good, as its clicks are about to go. */
  Link condemned() {
    return withDeleted(true).withPurging(true).withVersion(version + 1);
  }

  public boolean isErased() {
    return terms.url().isEmpty();
  }

  public boolean isRestorable() {
    return deleted && !isErased() && purging == null && !key.equals(LinkKeys.retired(id));
  }

  /**
   * This new link, made fit to take an ended one's key: newer even if the clock went back, and at a
   * version that the ended one never had, so that an edit meant for that one cannot match.
   */
  public Link takingCodeOf(Link ended, Instant now) {
    Instant created =
        storedAt().isAfter(ended.storedAt()) ? createdAt : ended.storedAt().plusMillis(1);
    return withCreatedAt(created).withVersion(ended.version + 1).withUnpublishedSince(now);
  }

  /** This deleted link, once it has given up a code. It answers no repeated request any more. */
  public Link steppedAside(String newKey, List<String> codesLeft, Instant now) {
    return withKey(newKey).calledBy(codesLeft).withPlain(false).withReplaced(null).changedAt(now);
  }

  /** This claim, for a link that is now stored under another key. */
  public Link following(Link moved, Instant now) {
    return withClaim(new Claim(moved.key, moved.id)).changedAt(now);
  }

  /** The next version, with all that follows from the fields made anew. */
  private Link changedAt(Instant now) {
    List<String> nowSites = deleted ? List.of() : Sites.of(terms);
    BlockReasons reasons = blockReasons().among(nowSites);
    return withReasons(reasons)
        .withWords(
            isErased()
                ? ""
                : SearchWords.of(LinkKeys.of(domain(), code()), terms, labels, reasons.any()))
        .withSites(nowSites)
        .withStamp(new ObjectId())
        .withVersion(version + 1)
        .withUnpublishedSince(now);
  }
}
