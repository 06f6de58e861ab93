package io.tinyhop.link.adapters.imports;

import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.link.adapters.imports.read.Meanings;
import java.time.Instant;
import java.util.List;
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
    @Nullable List<Sampled> sample) {
  static final String RUNNING = "running";
  static final String DONE = "done";
  static final String FAILED = "failed";

  /**
   * What is wrong with a row, or with the file at row 0.
   *
   * @param rejected false where the row went in all the same
   */
  public record RowProblem(long row, String message, boolean rejected) {}

  /** One of the first links, as it was read. With no code, it gets a generated one. */
  public record Sampled(
      long row,
      String domain,
      @Nullable String code,
      String url,
      @Nullable String title,
      List<String> tags,
      Instant createdAt,
      Instant expiresAt,
      long clicks) {}
}
