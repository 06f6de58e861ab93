package io.tinyhop.clicklog;

import com.mongodb.client.model.Filters;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;

/** The choices that accounts have made. */
@ApplicationScoped
public class LogChoices implements PanacheMongoRepositoryBase<LogChoices.Chosen, ObjectId> {
  /** One account's choice. */
  @MongoEntity(collection = "logChoices")
  public record Chosen(@BsonId ObjectId account, LogChoice choice) {}

  Map<ObjectId, LogChoice> of(Collection<ObjectId> accounts) {
    Map<ObjectId, LogChoice> choices = new HashMap<>();
    mongoCollection()
        .find(Filters.in("_id", accounts))
        .forEach(chosen -> choices.put(chosen.account(), chosen.choice()));
    return choices;
  }
}
