package io.tinyhop.link.parts.fields;

import static io.tinyhop.link.parts.fields.JsonObjects.requireObject;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.links.rules.Rule;
import io.tinyhop.links.rules.Share;
import io.tinyhop.links.rules.Target;
import io.tinyhop.service.problems.Problem;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the JSON of rules and splits. A refusal names its place, such as {@code
 * rules[2].when.countries}.
 */
final class RuleReader {
  private static final int MOST_RULES = 50;
  private static final int MOST_SHARES = 10;
  private static final int HEAVIEST = 1_000_000;

  /**
   * Every redirect-service holds a link in memory, and its history keeps two copies for each edit.
   */
  private static final int MOST_BYTES = 24_000;

  private final BiFunction<String, String, Target> targets;

  /** {@code targets} checks the URL at a place. */
  RuleReader(BiFunction<String, String, Target> targets) {
    this.targets = targets;
  }

  @Nullable List<Rule> rules(@Nullable JsonNode given) {
    return listOf(
        "rules",
        given,
        1,
        MOST_RULES,
        (place, rule) -> {
          requireObject(place, rule, List.of("when", "url"));
          return new Rule(
              ConditionReader.read(place + ".when", rule.path("when")), targetIn(place, rule));
        });
  }

  @Nullable List<Share> split(@Nullable JsonNode given) {
    return listOf(
        "split",
        given,
        2,
        MOST_SHARES,
        (place, share) -> {
          requireObject(place, share, List.of("url", "weight"));
          JsonNode weight = share.path("weight");
          if (!weight.canConvertToExactIntegral()
              || weight.doubleValue() < 1
              || weight.doubleValue() > HEAVIEST) {
            throw Problem.invalid(place + ".weight", "must be a whole number from 1 to 1,000,000");
          }
          return new Share(targetIn(place, share), weight.intValue());
        });
  }

  /** Null for none. */
  private static <T> @Nullable List<T> listOf(
      String field,
      @Nullable JsonNode given,
      int least,
      int most,
      BiFunction<String, JsonNode, T> reader) {
    if (given == null || given.isNull() || (given.isArray() && given.isEmpty())) {
      return null;
    } else if (!given.isArray() || given.size() < least || given.size() > most) {
      throw Problem.invalid(field, "must be a list of " + least + " to " + most);
    } else if (given.toString().getBytes(UTF_8).length > MOST_BYTES) {
      throw Problem.invalid(field, "must have at most 24,000 bytes as JSON");
    }
    return IntStream.range(0, given.size())
        .mapToObj(i -> reader.apply(field + "[" + i + "]", given.get(i)))
        .toList();
  }

  private Target targetIn(String place, JsonNode holder) {
    if (!holder.path("url").isTextual()) {
      throw Problem.invalid(place + ".url", "is required, as a string");
    }
    return targets.apply(place + ".url", holder.get("url").textValue());
  }
}
