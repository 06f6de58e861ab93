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
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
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
   * @param alsoKnownAs bare names, such as go, that redirect here
   * @param allowedHosts the only ones to which its links may lead, with their subdomains. Absent is
   *     all.
   * @param language of its pages, for a visitor whose own Tinyhop does not have
   * @param codeLength absent, like {@code codeAlphabet}, where the installation's holds
   */
  @MongoEntity(collection = "domains_v3")
  public record Domain(
      @BsonId String name,
      @Nullable String rootRedirect,
      @Nullable String notFoundRedirect,
      @Nullable String baseUrl,
      @Nullable List<ObjectId> teams,
      @Nullable Boolean ignoreCase,
      @Nullable Boolean staffOnly,
      @Nullable List<String> alsoKnownAs,
      @Nullable List<String> allowedHosts,
      @Nullable Brand brand,
      @Nullable String language,
      @Nullable Tracking tracking,
      @Nullable Integer codeLength,
      @Nullable CodeAlphabet codeAlphabet) {
    public static Domain named(String name) {
      return new Domain(
          name, null, null, null, null, null, null, null, null, null, null, null, null, null);
    }

    public boolean isForStaff() {
      return Boolean.TRUE.equals(staffOnly);
    }

    public List<String> bareNames() {
      return alsoKnownAs == null ? List.of() : alsoKnownAs;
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

  /**
   * Adds the domain if it is new. Of the fields besides the redirects, it writes those that differ.
   */
  public void set(Domain before, Domain after) {
    List<Bson> updates =
        new ArrayList<>(
            List.of(
                setOrUnset("rootRedirect", after.rootRedirect()),
                setOrUnset("notFoundRedirect", after.notFoundRedirect())));
    Map.<String, Function<Domain, @Nullable Object>>of(
            "teams",
            Domain::teams,
            "baseUrl",
            Domain::baseUrl,
            "staffOnly",
            Domain::staffOnly,
            "alsoKnownAs",
            Domain::alsoKnownAs,
            "allowedHosts",
            Domain::allowedHosts,
            "brand",
            Domain::brand,
            "language",
            Domain::language,
            "tracking",
            Domain::tracking,
            "codeLength",
            Domain::codeLength,
            "codeAlphabet",
            Domain::codeAlphabet)
        .forEach(
            (field, value) -> {
              if (!Objects.equals(value.apply(before), value.apply(after))) {
                updates.add(setOrUnset(field, value.apply(after)));
              }
            });
    upsert(after.name(), Updates.combine(updates));
  }

  public boolean anyForStaff() {
    return mongoCollection().countDocuments(Filters.eq("staffOnly", true)) > 0;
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
