package io.tinyhop.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** One ratio from each round. */
record Ratios(List<Double> sorted) {
  static Ratios of(List<Double> rates, List<Double> others) {
    return new Ratios(
        IntStream.range(0, rates.size())
            .mapToObj(round -> rates.get(round) / others.get(round))
            .sorted()
            .toList());
  }

  /** The lower of the middle two, when there are two. */
  double median() {
    return sorted.get((sorted.size() - 1) / 2);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT, "%.3f (%.3f to %.3f)", median(), sorted.getFirst(), sorted.getLast());
  }
}
