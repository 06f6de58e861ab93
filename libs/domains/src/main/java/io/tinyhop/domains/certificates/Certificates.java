package io.tinyhop.domains.certificates;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.bson.codecs.pojo.annotations.BsonId;
import org.jspecify.annotations.Nullable;

/** The certificates collection. */
@ApplicationScoped
public class Certificates implements PanacheMongoRepositoryBase<Certificates.Certificate, String> {

  /**
   * What is known of one host's certificate.
   *
   * @param failures how many times in a row the authority has refused
   */
  @MongoEntity(collection = "certificates")
  public record Certificate(
      @BsonId String host,
      @Nullable Issued issued,
      @Nullable String problem,
      int failures,
      Instant lastTry,
      Instant nextTry) {

    public static Certificate none(String host) {
      return new Certificate(host, null, null, 0, Instant.EPOCH, Instant.EPOCH);
    }
  }

  /**
   * The key and the chain are PEM.
   *
   * @param authority the address of its ACME directory
   * @param unwanted set when an admin has asked for a new one
   */
  public record Issued(
      String key,
      String chain,
      Instant notBefore,
      Instant notAfter,
      String authority,
      @Nullable Boolean unwanted) {
    /** With a third of its life left, however long that is. */
    public boolean isDueAt(Instant now) {
      return unwanted != null
          || notAfter.minus(Duration.between(notBefore, notAfter).dividedBy(3)).isBefore(now);
    }

    @Override
    public String toString() {
      return "a certificate until " + notAfter;
    }
  }

  public void keepOnly(Set<String> hosts) {
    mongoCollection().deleteMany(Filters.nin("_id", hosts));
  }

  /** Never puts a try off. */
  public void tryBy(String host, Instant time) {
    mongoCollection().updateOne(Filters.eq(host), Updates.min("nextTry", time));
  }

  /** It serves until the new one has come. */
  public void askForRenewal(String host) {
    mongoCollection()
        .updateOne(
            Filters.and(Filters.eq(host), Filters.ne("issued", null)),
            Updates.set("issued.unwanted", true));
  }
}
