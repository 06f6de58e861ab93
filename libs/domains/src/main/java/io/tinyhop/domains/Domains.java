package io.tinyhop.domains;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.Inserts;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.bson.codecs.configuration.CodecRegistry;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The domains collection. */
@ApplicationScoped
public class Domains implements PanacheMongoRepositoryBase<Domains.Domain, String> {
  /** Stands for the default domain, whose name can then change without touching a link. */
  public static final String DEFAULT = "_";

  /**
   * A domain, and where it sends visitors who name no link.
   *
   * @param name a canonical host name, or {@link #DEFAULT}
   * @param baseUrl its own scheme and port. On the default domain: where its links were last
   *     printed.
   * @param teams the only ones who may make links on it. Absent is everyone.
   */
  @MongoEntity(collection = "domains_v3")
  public record Domain(
      @BsonId String name,
      @Nullable String rootRedirect,
      @Nullable String notFoundRedirect,
      @Nullable String baseUrl,
      @Nullable List<ObjectId> teams,
      @Nullable Boolean ignoreCase) {
    public static Domain named(String name) {
      return new Domain(name, null, null, null, null, null);
    }

    public boolean ignoresCase() {
      return Boolean.TRUE.equals(ignoreCase);
    }

    public boolean isOpenTo(ObjectId owner) {
      return teams == null || teams.contains(owner);
    }
  }

  /** Returns false when it exists. */
  public boolean add(Domain domain) {
    return Inserts.ifAbsent(this, domain);
  }

  /** Adds the domain if it is new. Of the teams and the base URL, it writes those that differ. */
  public void set(Domain before, Domain after) {
    List<Bson> updates =
        new ArrayList<>(
            List.of(
                setOrUnset("rootRedirect", after.rootRedirect()),
                setOrUnset("notFoundRedirect", after.notFoundRedirect())));
    if (!Objects.equals(before.teams(), after.teams())) {
      updates.add(setOrUnset("teams", after.teams()));
    }
    if (!Objects.equals(before.baseUrl(), after.baseUrl())) {
      updates.add(setOrUnset("baseUrl", after.baseUrl()));
    }
    upsert(after.name(), Updates.combine(updates));
  }

  public void setIgnoreCase(String name, boolean ignore) {
    upsert(name, setOrUnset("ignoreCase", ignore ? true : null));
  }

  public void setBaseUrl(String name, String baseUrl) {
    upsert(name, Updates.set("baseUrl", baseUrl));
  }

  /** For a copy that is kept elsewhere in the stored form. */
  public CodecRegistry codecs() {
    return mongoCollection().getCodecRegistry();
  }

  private void upsert(String name, Bson update) {
    mongoCollection().updateOne(Filters.eq(name), update, new UpdateOptions().upsert(true));
  }

  private static Bson setOrUnset(String field, @Nullable Object value) {
    return value == null ? Updates.unset(field) : Updates.set(field, value);
  }
}
