package io.tinyhop.counts.stats;

import java.util.HashMap;
import java.util.Map;

/** The statistics of a range of quarters, from the first up to but not including the second. */
public final class Reading {
  private final int fromQuarter;
  private final int toQuarter;
  private final Slice total = new Slice();
  private final Map<Integer, Long> clicksByQuarter = new HashMap<>();

  Reading(int fromQuarter, int toQuarter) {
    this.fromQuarter = fromQuarter;
    this.toQuarter = toQuarter;
  }

  public int fromQuarter() {
    return fromQuarter;
  }

  public int toQuarter() {
    return toQuarter;
  }

  public Slice total() {
    return total;
  }

  public Map<Integer, Long> clicksByQuarter() {
    return clicksByQuarter;
  }

  void addWhole(byte[] series, Slice summary) {
    total.add(summary);
    Timeline.readClicks(series, this::addToSeries);
  }

  void addInRange(Timeline detail) {
    detail
        .slices()
        .subMap(fromQuarter, toQuarter)
        .forEach(
            (quarter, slice) -> {
              total.add(slice);
              addToSeries(quarter, slice.clicks());
            });
  }

  private void addToSeries(int quarter, long clicks) {
    clicksByQuarter.merge(quarter, clicks, Long::sum);
  }
}
