package io.tinyhop.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Generating and shortening, which need no stack. */
class HistoriesTest {
  @Test
  void aSeedGivesOneHistory() {
    assertThat(Generator.historyOf(7))
        .isEqualTo(Generator.historyOf(7))
        .isNotEqualTo(Generator.historyOf(8));
  }

  @Test
  void aFailureIsCutToTheStepsAndFieldsThatItNeeds() {
    Stage.Failure failure =
        LongStream.range(1, 1000)
            .mapToObj(Generator::historyOf)
            .flatMap(history -> deletesAPrivateLink(history).stream())
            .filter(found -> found.steps().size() > 15)
            .findFirst()
            .orElseThrow();

    Stage.Failure shortest =
        Histories.shrink(
            failure,
            histories -> histories.stream().map(HistoriesTest::deletesAPrivateLink).toList(),
            Instant.MAX);

    assertThat(Histories.print("name", shortest.steps()))
        .matches(
            """
        history\\(
            "name",
            new Create\\(\\d+, \\w+\\.own\\(\\), Api\\.\\w+, Site\\.\\w+, \\S+, Fields\\.of\\("url", new To\\(Host\\.\\w+, \\d+\\), "private", true\\)\\),
            new Delete\\(\\d+, \\w+\\.own\\(\\), Api\\.TINYHOP\\)\\),""");
  }

  /** As if that were a fault. Keys and teams are left out, so two steps are enough. */
  private static Optional<Stage.Failure> deletesAPrivateLink(List<Step> history) {
    var model = new Model(Instant.EPOCH);
    for (int place = 0; place < history.size(); place++) {
      Step step = history.get(place);
      if (step.verdict(model).kind() == Verdict.Kind.ALLOWED
          && (step instanceof LinkSteps.Create || step instanceof LinkSteps.Delete)) {
        step.apply(model);
      }
      if (model.links.values().stream()
          .anyMatch(link -> !link.isLive() && link.terms.has("private"))) {
        return Optional.of(new Stage.Failure("kind", "", history.subList(0, place + 1)));
      }
    }
    return Optional.empty();
  }
}
