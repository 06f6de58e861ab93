package io.tinyhop.links.domains;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOptions;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import jakarta.enterprise.context.ApplicationScoped;
import org.bson.codecs.pojo.annotations.BsonId;
import org.jspecify.annotations.Nullable;

/** The domains collection. */
@ApplicationScoped
public class Domains implements PanacheMongoRepositoryBase<Domains.Domain, String> {
  /**
   * A domain, and where it sends visitors who name no link.
   *
   * @param name a canonical host name, or {@link LinkKeys#DEFAULT_DOMAIN}
   */
  @MongoEntity(collection = "domains")
  public record Domain(
      @BsonId String name, @Nullable String rootRedirect, @Nullable String notFoundRedirect) {}

  public void store(Domain domain) {
    mongoCollection()
        .replaceOne(Filters.eq(domain.name()), domain, new ReplaceOptions().upsert(true));
  }
}
