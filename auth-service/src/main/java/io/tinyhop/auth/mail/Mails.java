package io.tinyhop.auth.mail;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.auth.tickets.Tickets;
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

/** The mail that has yet to be sent. */
@ApplicationScoped
public class Mails implements IndexedStore<Mails.Mail, ObjectId> {
  private static final String DUE_AT = "dueAt";

  /**
   * A mail that is owed. Its words and its link are made only as it is sent, so no secret is here.
   *
   * @param holder the account that its link is to open
   * @param notes what else its topic's {@link LetterWriter} needs
   */
  @MongoEntity(collection = "mails")
  public record Mail(
      @BsonId ObjectId id,
      Topic topic,
      String to,
      Tickets.@Nullable Holder holder,
      Map<String, String> notes,
      Instant askedAt,
      Instant dueAt,
      Instant lastTryAt) {

    public String note(String name) {
      return requireNonNull(notes.get(name));
    }
  }

  /** The sender gives up first, and says so. This is for what is left when mail is turned off. */
  @Override
  public List<IndexModel> indexes() {
    return List.of(
        new IndexModel(Indexes.ascending(DUE_AT)),
        IndexedStore.removing("lastTryAt", Duration.ofDays(7)));
  }

  void add(ClientSession transaction, Mail mail) {
    mongoCollection().insertOne(transaction, mail);
  }

  /** The one that has been due longest. No other replica gets it until the term is over. */
  Optional<Mail> claim(Duration term) {
    Instant now = Instant.now();
    return Optional.ofNullable(
        mongoCollection()
            .findOneAndUpdate(
                Filters.lte(DUE_AT, now),
                Updates.set(DUE_AT, now.plus(term)),
                new FindOneAndUpdateOptions().sort(Sorts.ascending(DUE_AT))));
  }

  void putOff(Mail mail, Instant until) {
    mongoCollection().updateOne(Filters.eq(mail.id()), Updates.set(DUE_AT, until));
  }
}
