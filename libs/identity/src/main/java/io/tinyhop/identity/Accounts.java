package io.tinyhop.identity;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.tinyhop.stores.IndexedStore;
import io.tinyhop.stores.Inserts;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The accounts collection. */
@ApplicationScoped
public class Accounts implements IndexedStore<Account, String> {
  private static final String EMAIL_ADDRESS = "email.address";
  private static final String SECOND_FACTOR = "secondFactor";
  private static final String UNSETTLED = "linksUnsettledSince";
  private static final String SIGNED_IN_AT = "signedInAt";
  private static final String LAPSE_AT = "keysLapseAt";
  private static final Bson OF_THE_PROVIDER = Filters.ne("outsideIdentity", null);

  /** When what the keys have set up is to be paused. It goes once that is done. */
  private static final String LAPSE_DUE_AT = "lapseDueAt";

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        new IndexModel(Indexes.ascending("id")),
        new IndexModel(Indexes.ascending("role")),
        new IndexModel(Indexes.ascending(UNSETTLED), new IndexOptions().sparse(true)),
        new IndexModel(Indexes.ascending(LAPSE_DUE_AT), new IndexOptions().sparse(true)),
        new IndexModel(Indexes.ascending(EMAIL_ADDRESS), new IndexOptions().sparse(true)));
  }

  /** Returns false when the username is taken. */
  public boolean add(Account account) {
    return Inserts.ifAbsent(this, account);
  }

  /**
   * As {@link #add(Account)}. A transaction cannot go on after a refused insert, so it looks first.
   */
  public boolean add(ClientSession transaction, Account account) {
    if (mongoCollection().countDocuments(transaction, Filters.eq(account.key())) > 0) {
      return false;
    }
    mongoCollection().insertOne(transaction, account);
    return true;
  }

  /** Empty once it is deleted, whoever has its name now. */
  public Optional<Account> named(String username, ObjectId id) {
    return named(username).filter(account -> account.id().equals(id));
  }

  /** As its username, or confirmed. Anyone can type another's address into their own account. */
  public boolean anyHasAddress(String address) {
    return withNameOrAddress(address).isPresent();
  }

  /** An address counts only once it is confirmed. */
  public Optional<Account> withNameOrAddress(String text) {
    return named(text).or(() -> confirmedAt(text).stream().findFirst());
  }

  /** Few share an address, such as a person's own account and their admin's. */
  public List<Account> confirmedAt(String address) {
    return mongoCollection()
        .find(
            Filters.and(
                Filters.eq(EMAIL_ADDRESS, Account.Email.of(address, true).address()),
                Filters.eq("email.confirmed", true)))
        .limit(10)
        .into(new ArrayList<>());
  }

  /** The enabled admin who has been here longest, other than one account. */
  public Optional<Account> firstAdminBut(ClientSession transaction, ObjectId other) {
    return Optional.ofNullable(
        mongoCollection()
            .find(
                transaction,
                Filters.and(
                    Filters.eq("role", Role.ADMIN.name()),
                    Filters.eq("disabled", false),
                    Filters.ne("id", other)))
            .sort(Sorts.ascending("id"))
            .first());
  }

  public List<Account> withIds(List<ObjectId> ids) {
    return mongoCollection().find(Filters.in("id", ids)).into(new ArrayList<>());
  }

  public Optional<Account> named(String username) {
    return findByIdOptional(Account.keyOf(username));
  }

  /** Accounts that are gone are left out. */
  public Map<ObjectId, String> usernamesOf(List<ObjectId> ids) {
    Map<ObjectId, String> names = new HashMap<>();
    if (!ids.isEmpty()) {
      withIds(ids).forEach(account -> names.put(account.id(), account.username()));
    }
    return names;
  }

  /** In the order of their keys, and only those with some text in their username or name. */
  public List<Account> page(Optional<String> text, String afterKey, int limit) {
    Bson matching =
        text.map(
                part ->
                    Filters.or(
                        Filters.regex("_id", literal(Account.keyOf(part))),
                        Filters.regex("name", literal(part.strip()), "i")))
            .orElseGet(Filters::empty);
    return mongoCollection()
        .find(Filters.and(Filters.gt("_id", afterKey), matching))
        .sort(Sorts.ascending("_id"))
        .limit(limit)
        .into(new ArrayList<>());
  }

  /** MongoDB takes no NUL in a pattern. */
  private static String literal(String text) {
    return Pattern.quote(text).replace("\0", "\\E\\x00\\Q");
  }

  /** What to change in an account. A null keeps what is there. */
  public record Change(
      @Nullable String name,
      @Nullable String passwordHash,
      @Nullable Role role,
      @Nullable Boolean disabled,
      @Nullable Integer maxTeams,
      @Nullable Boolean linksBlocked,
      boolean clearsSecondFactor,
      boolean endsSessions) {
    public static final Change NONE = of(null, null, null);

    public static Change of(
        @Nullable String name, @Nullable String passwordHash, @Nullable Role role) {
      return new Change(name, passwordHash, role, null, null, null, false, false);
    }
  }

  public void setEmail(ClientSession transaction, Account account, Account.@Nullable Email email) {
    writeTo(
        transaction,
        asRead(account),
        email == null ? Updates.unset("email") : Updates.set("email", email));
  }

  public List<Account> adminsWithMail() {
    return mongoCollection()
        .find(
            Filters.and(
                Filters.eq("role", Role.ADMIN.name()),
                Filters.eq("email.confirmed", true),
                Filters.eq("disabled", false)))
        .limit(100)
        .into(new ArrayList<>());
  }

  /** Returns false when its second factor is no longer the one that was read. */
  public boolean setSecondFactor(
      ClientSession transaction, Account read, @Nullable SecondFactor factor) {
    SecondFactor before = read.secondFactor();
    return writeTo(
        transaction,
        Filters.and(
            asRead(read),
            Filters.eq(SECOND_FACTOR + ".secret", before == null ? null : before.secret()),
            Filters.eq(SECOND_FACTOR + ".on", before == null ? null : before.on())),
        factor == null ? Updates.unset(SECOND_FACTOR) : Updates.set(SECOND_FACTOR, factor));
  }

  /** Returns whether it was one of the account's codes, and had not been used. */
  public boolean spendCode(Account account, String code) {
    OptionalLong step = Objects.requireNonNull(account.secondFactor()).stepOf(code, Instant.now());
    String last = SECOND_FACTOR + ".lastStep";
    String hashes = SECOND_FACTOR + ".recoveryHashes";
    return mongoCollection()
            .updateOne(
                Filters.and(
                    asRead(account),
                    step.isPresent()
                        ? Filters.lt(last, step.getAsLong())
                        : Filters.eq(hashes, SecondFactor.hashOf(code))),
                step.isPresent()
                    ? Updates.set(last, step.getAsLong())
                    : Updates.pull(hashes, SecondFactor.hashOf(code)))
            .getMatchedCount()
        == 1;
  }

  public List<Account> withUnsettledLinks() {
    return mongoCollection().find(Filters.exists(UNSETTLED)).into(new ArrayList<>());
  }

  public void settleLinks(Account read) {
    mongoCollection()
        .updateOne(
            Filters.and(Filters.eq(read.key()), Filters.eq(UNSETTLED, read.linksUnsettledSince())),
            Updates.unset(UNSETTLED));
  }

  /** At a sign-in through the provider. */
  public void postponeLapse(ClientSession transaction, Account account, Duration grace) {
    Instant now = Instant.now();
    writeTo(
        transaction,
        Filters.and(Filters.eq(account.key()), OF_THE_PROVIDER),
        Updates.combine(
            Updates.set(SIGNED_IN_AT, now),
            Updates.set(LAPSE_AT, now.plus(grace)),
            Updates.set(LAPSE_DUE_AT, now.plus(grace))));
  }

  /** For a grace that may have changed. An account with no sign-in on record counts from now. */
  public void reckonLapses(Duration grace) {
    var signedInAt = new Document("$ifNull", List.of("$" + SIGNED_IN_AT, "$$NOW"));
    var lapseAt = new Document("$add", List.of("$" + SIGNED_IN_AT, grace.toMillis()));
    mongoCollection()
        .withTimeout(1, TimeUnit.MINUTES)
        .updateMany(
            Filters.and(
                OF_THE_PROVIDER,
                Filters.or(
                    Filters.eq(SIGNED_IN_AT, null),
                    Filters.expr(new Document("$ne", List.of("$" + LAPSE_AT, lapseAt))))),
            List.of(
                new Document("$set", new Document(SIGNED_IN_AT, signedInAt)),
                new Document(
                    "$set", new Document(LAPSE_AT, lapseAt).append(LAPSE_DUE_AT, lapseAt))));
  }

  List<Account> withLapseDue(Instant now) {
    return mongoCollection()
        .find(Filters.lte(LAPSE_DUE_AT, now))
        .limit(100)
        .into(new ArrayList<>());
  }

  /** Returns false when it has signed in meanwhile, or another instance was first. */
  boolean settleLapse(ClientSession transaction, Account account, Instant now) {
    return writeTo(
        transaction,
        Filters.and(Filters.eq(account.key()), Filters.lte(LAPSE_DUE_AT, now)),
        Updates.unset(LAPSE_DUE_AT));
  }

  public void connect(ClientSession transaction, Account account, String outsideIdentity) {
    writeTo(transaction, asRead(account), Updates.set("outsideIdentity", outsideIdentity));
  }

  /** As {@link #actAsSelf}, for another's account. Returns whether it still exists. */
  public boolean hold(ClientSession transaction, Account account) {
    return writeTo(
        transaction,
        Filters.and(Filters.eq(account.key()), Filters.eq("id", account.id())),
        Updates.inc("ownActs", 1L));
  }

  /**
   * Returns the changed account, or nothing when its sessions have been ended since it was read.
   */
  public Optional<Account> change(ClientSession transaction, Account read, Change change) {
    boolean endsSessions =
        change.endsSessions()
            || change.passwordHash() != null
            || Boolean.TRUE.equals(change.disabled());
    List<Bson> updates = new ArrayList<>(List.of(Updates.inc("generation", endsSessions ? 1 : 0)));
    Optional.ofNullable(change.name())
        .ifPresent(name -> updates.add(Updates.set("name", name.strip())));
    Optional.ofNullable(change.passwordHash())
        .ifPresent(hash -> updates.add(Updates.set("passwordHash", hash)));
    Optional.ofNullable(change.role())
        .ifPresent(role -> updates.add(Updates.set("role", role.name())));
    Optional.ofNullable(change.disabled())
        .ifPresent(off -> updates.add(Updates.set("disabled", off)));
    Optional.ofNullable(change.maxTeams())
        .ifPresent(most -> updates.add(Updates.set("maxTeams", most)));
    Optional.ofNullable(change.linksBlocked())
        .ifPresent(
            blocked ->
                updates.add(
                    Updates.combine(
                        Updates.set("linksBlocked", blocked), Updates.currentDate(UNSETTLED))));
    if (change.clearsSecondFactor()) {
      updates.add(Updates.unset(SECOND_FACTOR));
    }
    return Optional.ofNullable(
        mongoCollection()
            .findOneAndUpdate(
                transaction,
                asRead(read),
                Updates.combine(updates),
                new FindOneAndUpdateOptions().returnDocument(ReturnDocument.AFTER)));
  }

  /**
   * Returns false when its role has changed, or its sessions have been ended, since it was read.
   */
  public boolean remove(ClientSession transaction, Account read) {
    return mongoCollection()
            .deleteOne(
                transaction, Filters.and(asRead(read), Filters.eq("role", read.role().name())))
            .getDeletedCount()
        == 1;
  }

  /**
   * Returns whether the caller is still an admin. It writes to the caller's account, so that of two
   * admins who remove each other at once, only one commits.
   */
  public boolean actAsAdmin(ClientSession transaction, Caller caller) {
    return writeTo(
        transaction,
        Filters.and(stillSignedIn(caller), Filters.eq("role", Role.ADMIN.name())),
        Updates.inc("adminActs", 1L));
  }

  /**
   * Returns whether the caller's sessions still hold. It writes to the account, so that a reset, a
   * disabling or a delete commits wholly before the transaction or wholly after it.
   */
  public boolean actAsSelf(ClientSession transaction, Caller caller) {
    return writeTo(transaction, stillSignedIn(caller), Updates.inc("ownActs", 1L));
  }

  private boolean writeTo(ClientSession transaction, Bson account, Bson update) {
    return mongoCollection().updateOne(transaction, account, update).getMatchedCount() == 1;
  }

  private static Bson stillSignedIn(Caller caller) {
    return Filters.and(
        Filters.eq(Account.keyOf(caller.username())),
        Filters.eq("id", caller.accountId()),
        // A key outlives the account's sessions.
        caller.key() == null ? Filters.eq("generation", caller.generation()) : Filters.empty(),
        Filters.eq("disabled", false));
  }

  private static Bson asRead(Account read) {
    return Filters.and(
        Filters.eq(read.key()),
        Filters.eq("id", read.id()),
        Filters.eq("generation", read.generation()));
  }
}
