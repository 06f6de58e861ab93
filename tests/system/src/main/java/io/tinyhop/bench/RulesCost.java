package io.tinyhop.bench;

import io.tinyhop.client.Client;
import io.tinyhop.client.Parallel;
import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Visits plain links and links with ten rules in turns. No rule holds, so all ten are tested. */
final class RulesCost implements Scenario {
  private static final double TARGET_RATIO = 0.85;

  static final List<Map<String, Object>> TEN_RULES =
      Stream.of(
              Map.of("systems", List.of("ChromeOS"), "languages", List.of("is")),
              Map.of("devices", List.of("tablet"), "languages", List.of("fo")),
              Map.of("browsers", List.of("Yandex"), "languages", List.of("mt")),
              Map.of("countries", List.of("AQ", "BV")),
              Map.of("countries", List.of("HM")),
              Map.of("languages", List.of("de", "fr")),
              Map.of("networks", List.of("192.0.2.0/24", "2001:db8::/32")),
              Map.of("query", Map.of("ref", "mail")),
              Map.of("until", "2020-01-01T00:00:00Z"),
              Map.of("from", "2999-01-01T00:00:00Z"))
          .map(when -> Map.<String, Object>of("when", when, "url", "https://example.com/elsewhere"))
          .toList();

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException {
    Client owner = new Client(stack.address()).newAccount().client();
    report.progress("Creating %,d links of each kind", options.links());
    List<Wrk> loads = new ArrayList<>();
    for (List<Map<String, Object>> rules : List.of(List.<Map<String, Object>>of(), TEN_RULES)) {
      List<String> codes =
          Parallel.map(
              options.links(),
              64,
              n -> owner.create(Map.of("url", Destinations.numbered(n), "rules", rules)).code());
      loads.add(new Wrk(scratch, codes, options));
    }
    Ratios ratios =
        Ratios.inTurns(
            loads.getFirst(), loads.getLast(), "with ten rules", stack.address(), options, report);
    report.target("ten rules at " + TARGET_RATIO + " of none", ratios.median() >= TARGET_RATIO);
  }
}
