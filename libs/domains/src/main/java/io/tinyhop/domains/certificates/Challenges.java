package io.tinyhop.domains.certificates;

import com.mongodb.client.model.Filters;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Optional;
import org.bson.codecs.pojo.annotations.BsonId;

/** The answers that an authority is about to ask for, where any replica can find them. */
@ApplicationScoped
public class Challenges implements PanacheMongoRepositoryBase<Challenges.Challenge, String> {

  /** The lease that shows that some link-service is there to answer. */
  public static final String ANSWERING = "challenges";

  /** A host has one at a time, so a process that is killed leaves nothing to pile up. */
  @MongoEntity(collection = "challenges")
  public record Challenge(@BsonId String host, String token, String answer) {}

  public Optional<String> answerTo(String token) {
    return Optional.ofNullable(mongoCollection().find(Filters.eq("token", token)).first())
        .map(Challenge::answer);
  }
}
