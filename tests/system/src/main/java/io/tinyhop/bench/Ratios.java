package io.tinyhop.bench;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** One ratio from each round. */
record Ratios(List<Double> sorted) {
  private static final int TURNS = 5;

  static Ratios of(List<Double> rates, List<Double> others) {
    return new Ratios(
        IntStream.range(0, rates.size())
            .mapToObj(round -> rates.get(round) / others.get(round))
            .sorted()
            .toList());
  }

  /** Warms both loads up, and then gives the rate of the second as a share of the first's. */
  static Ratios inTurns(
      Wrk plain, Wrk other, String name, URI gateway, Options options, Report report)
      throws IOException, InterruptedException {
    boolean isFaultless = true;
    for (Wrk load : List.of(plain, other)) {
      isFaultless &= load.warmUp(gateway, options.warmUp().dividedBy(2)).await().faultless();
    }
    Duration turn = Duration.ofSeconds(Math.max(1, options.length().toSeconds() / (2 * TURNS)));
    List<Double> rates = new ArrayList<>();
    List<Double> plainRates = new ArrayList<>();
    for (int round = 1; round <= TURNS; round++) {
      plainRates.add(plain.measure(gateway, turn).await().perSecond());
      rates.add(other.measure(gateway, turn).await().perSecond());
      report.figure(
          "round " + round,
          "%,.0f/s plain, %,.0f/s %s",
          plainRates.getLast(),
          rates.getLast(),
          name);
    }
    Ratios ratios = of(rates, plainRates);
    report.figure("ratio", "%s", ratios);
    report.require("each visit of the warm-ups was redirected", isFaultless);
    return ratios;
  }

  /** Behind in every round, and by more than two runs of one commit tend to differ. */
  boolean isALoss() {
    return sorted.getLast() < 1 && median() < 0.95;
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
