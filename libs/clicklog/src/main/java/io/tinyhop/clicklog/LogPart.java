package io.tinyhop.clicklog;

import io.quarkus.mongodb.panache.common.MongoEntity;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.Binary;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Up to 5,000 of an account's clicks from one minute, in order. An item, the account's clicks of
 * one window, is one or more parts. When its body leaves MongoDB, the rest stays as the index into
 * S3.
 *
 * @param links which links it may hold clicks of
 * @param awaiting the copies that have yet to be made
 * @param dropBodyAt when the body goes, provided that nothing is awaited
 * @param removeAt when a part that has no copy goes altogether
 */
@MongoEntity(collection = "logParts")
public record LogPart(
    @BsonId ObjectId id,
    ObjectId account,
    Instant first,
    Instant last,
    int clicks,
    int bytes,
    Binary links,
    Instant writtenAt,
    @Nullable Binary body,
    @Nullable Copy single,
    @Nullable Copy batch,
    @Nullable List<Kind> awaiting,
    @Nullable Instant dropBodyAt,
    @Nullable Instant removeAt) {

  /** The two kinds of object that a part can be copied into. */
  public enum Kind {
    SINGLE,
    BATCH;

    /** The part's field for this copy, and the folder of such objects. */
    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Where in S3 a part is, or is going to be. */
  public record Copy(String object, long offset) {}

  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("yyyy/MM/dd/HHmm", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** Keys sort by time, and follow from the first part's id, so a repeated upload overwrites. */
  static String objectKey(Kind kind, ObjectId account, Instant writtenAt, ObjectId firstPart) {
    return "clicks/"
        + account.toHexString()
        + "/"
        + kind.label()
        + "/"
        + MINUTE.format(writtenAt)
        + "-"
        + firstPart.toHexString()
        + ".jsonl.gz";
  }

  List<Copy> copies() {
    return Stream.concat(Stream.ofNullable(single), Stream.ofNullable(batch)).toList();
  }

  @Nullable Copy copy(Kind kind) {
    return kind == Kind.SINGLE ? single : batch;
  }
}
