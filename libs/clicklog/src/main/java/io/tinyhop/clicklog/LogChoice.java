package io.tinyhop.clicklog;

import io.tinyhop.service.problems.Problem;
import java.util.List;

/** Where an account's clicks are kept, and how they are packed into objects. */
public record LogChoice(Backend backend, Strategy strategy) {
  /** Where clicks are kept. */
  public enum Backend {
    LOCAL,
    REMOTE,
    LOCAL_REMOTE
  }

  /** Which objects they become. */
  public enum Strategy {
    SINGLE,
    BATCH,
    SINGLE_AND_BATCH
  }

  /** The name that the API and the settings use. */
  public static String label(Enum<?> option) {
    return option.name().replace('_', '-');
  }

  static <E extends Enum<E>> E parse(Class<E> options, String field, String text) {
    List<E> all = List.of(options.getEnumConstants());
    return all.stream()
        .filter(option -> label(option).equalsIgnoreCase(text.strip().replace('_', '-')))
        .findFirst()
        .orElseThrow(
            () ->
                Problem.invalid(
                    field, "must be one of " + all.stream().map(LogChoice::label).toList()));
  }
}
