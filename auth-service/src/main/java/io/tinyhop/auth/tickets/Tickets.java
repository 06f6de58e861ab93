package io.tinyhop.auth.tickets;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Secrets;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Secrets that are good once. Only their hashes are stored. */
@ApplicationScoped
public class Tickets implements IndexedStore<Tickets.Ticket, String> {
  /** What a ticket is for. One of another kind is never accepted. */
  public enum Kind {
    INVITATION(7 * 24 * 60),
    PASSWORD_RESET(60),
    EMAIL_CONFIRMATION(24 * 60),
    PROVIDER_VISIT(15),
    DOMAIN_SESSION(1);

    private final int minutes;

    Kind(int minutes) {
      this.minutes = minutes;
    }

    public Duration lifetime() {
      return Duration.ofMinutes(minutes);
    }
  }

  /** An account as it was when a ticket was made for it. A new password voids the ticket. */
  public record Holder(String username, ObjectId id, int generation) {
    public static Holder of(Account account) {
      return new Holder(account.username(), account.id(), account.generation());
    }

    public Optional<Account> in(Accounts accounts) {
      return accounts
          .named(username, id)
          .filter(account -> account.generation() == generation && !account.disabled());
    }
  }

  /** A ticket, and what its kind needs to remember. */
  @MongoEntity(collection = "tickets")
  public record Ticket(
      @BsonId String hash, @Nullable Holder holder, Map<String, String> notes, Instant expiresAt) {}

  @Override
  public List<IndexModel> indexes() {
    return List.of(IndexedStore.removing("expiresAt", Duration.ZERO));
  }

  /** Returns the new secret. */
  public String issue(Kind kind, @Nullable Holder holder, Map<String, String> notes) {
    String secret = Secrets.generate();
    keep(kind, secret, holder, notes);
    return secret;
  }

  public void keep(Kind kind, String secret, @Nullable Holder holder, Map<String, String> notes) {
    persist(new Ticket(hashOf(kind, secret), holder, notes, Instant.now().plus(kind.lifetime())));
  }

  public Optional<Ticket> redeem(Kind kind, String secret) {
    return Optional.ofNullable(mongoCollection().findOneAndDelete(Filters.eq(hashOf(kind, secret))))
        .filter(Tickets::holds);
  }

  /** For a ticket that only stands for something else, which is what gets spent. */
  public Optional<Ticket> read(Kind kind, String secret) {
    return findByIdOptional(hashOf(kind, secret)).filter(Tickets::holds);
  }

  private static boolean holds(Ticket ticket) {
    return ticket.expiresAt().isAfter(Instant.now());
  }

  private static String hashOf(Kind kind, String secret) {
    return Secrets.hash(kind + " " + secret);
  }
}
