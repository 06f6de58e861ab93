package io.tinyhop.link.adapters.stats;

import io.tinyhop.api.TimeRange;
import io.tinyhop.statistics.series.Reading;
import io.tinyhop.statistics.series.Statistics;
import io.tinyhop.statistics.series.Timeline;
import jakarta.inject.Singleton;
import java.util.List;
import org.bson.types.ObjectId;

/** Reads the counters of every quarter of an hour that a range touches. */
@Singleton
class Readings {
  private final Statistics statistics;

  Readings(Statistics statistics) {
    this.statistics = statistics;
  }

  Reading of(List<ObjectId> subjects, TimeRange range) {
    return statistics.read(
        subjects,
        Timeline.quarterOf(range.from().toEpochMilli()),
        Timeline.quarterOf(range.to().toEpochMilli() + Timeline.QUARTER_MILLIS - 1));
  }
}
