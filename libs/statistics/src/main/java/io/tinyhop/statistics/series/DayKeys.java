package io.tinyhop.statistics.series;

import com.mongodb.client.model.Filters;
import java.util.HexFormat;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;

/** A subject and a day in one text, which sorts by both. */
final class DayKeys {

  private static final int COLON = 24;

  private DayKeys() {}

  static String of(ObjectId subject, int day) {
    return subject.toHexString() + ":" + HexFormat.of().toHexDigits(day);
  }

  static ObjectId subjectOf(String key) {
    return new ObjectId(key.substring(0, COLON));
  }

  static int dayOf(String key) {
    return HexFormat.fromHexDigits(key, COLON + 1, key.length());
  }

  static Bson between(String first, String end) {
    return new Document("_id", new Document("$gte", first).append("$lt", end));
  }

  static Bson allOf(List<ObjectId> subjects) {
    // Every key of a subject goes on with a colon, and a semicolon sorts right after it.
    return Filters.or(
        subjects.stream()
            .map(subject -> between(subject.toHexString(), subject.toHexString() + ";"))
            .toList());
  }
}
