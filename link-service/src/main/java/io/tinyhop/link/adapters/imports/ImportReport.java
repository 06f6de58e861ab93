package io.tinyhop.link.adapters.imports;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.link.adapters.imports.read.Meanings;
import io.tinyhop.link.adapters.imports.read.Questions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * How far an import has come, as MongoDB holds it.
 *
 * @param name what its sender called the file
 * @param totalRows null until the file has been read through once
 * @param unlisted the problems past the limits of the list
 * @param heardAt when its instance last showed that it is alive
 */
@MongoEntity(collection = "imports")
public record ImportReport(
    @BsonId ObjectId id,
    ObjectId owner,
    @Nullable String name,
    String state,
    boolean dryRun,
    @Nullable Long totalRows,
    long imported,
    long unchanged,
    long rejected,
    boolean waitingForBudget,
    List<RowProblem> problems,
    long unlisted,
    Instant heardAt,
    @Nullable List<Meanings.Listed> columns,
    @Nullable List<Sampled> sample,
    @Nullable Extras extras) {
  static final String RUNNING = "running";
  static final String DONE = "done";
  static final String FAILED = "failed";

  /**
   * What is wrong with a row, or with the file at row 0.
   *
   * @param rejected false where the row went in all the same, or is no link
   * @param cells the start of a row that did not go in
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record RowProblem(
      long row,
      String message,
      boolean rejected,
      @Nullable Boolean skipped,
      @Nullable List<String> cells) {}

  /**
   * The counts that a stored report may lack.
   *
   * @param visits those that came in, of {@code readVisits} so far and {@code totalVisits} in all
   * @param fetched the links and visits that a pull has received
   */
  public record Extras(
      long skipped,
      long withoutOwner,
      long visits,
      long totalVisits,
      long readVisits,
      long fetched,
      List<Questions.Question> questions) {
    static final Extras NONE = new Extras(0, 0, 0, 0, 0, 0, List.of());
  }

  /**
   * One of the first links, as it was read. With no code, it gets a generated one.
   *
   * @param more the other fields that the row sets
   */
  public record Sampled(
      long row,
      String domain,
      @Nullable String code,
      String url,
      @Nullable String title,
      List<String> tags,
      Instant createdAt,
      Instant expiresAt,
      long clicks,
      @Nullable Map<String, String> more) {}
}
