package io.tinyhop.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tinyhop.service.problems.Problem;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads query parameters. Jakarta REST's own conversion answers a bad one with a bare 404. */
public final class Parameters {
  private Parameters() {}

  /** An empty parameter counts as absent. */
  public static Optional<String> given(@Nullable String text) {
    return Optional.ofNullable(text).filter(value -> !value.isBlank());
  }

  /** False when it is absent. */
  public static boolean flag(String name, @Nullable String text) {
    return switch (given(text).orElse("false").toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw Problem.invalid(name, "must be true or false");
    };
  }

  public static Optional<Integer> number(String name, @Nullable String text, int least, int most) {
    return given(text)
        .map(
            digits -> {
              long value =
                  digits.matches("-?[0-9]{1,10}") ? Long.parseLong(digits) : Long.MIN_VALUE;
              if (value < least || value > most) {
                throw Problem.invalid(name, "must be a whole number from " + least + " to " + most);
              }
              return (int) value;
            });
  }

  /** Reads the {@code order} parameter. */
  public static Optional<Boolean> descending(@Nullable String order) {
    return given(order)
        .map(
            text ->
                switch (text.toLowerCase(Locale.ROOT)) {
                  case "asc" -> false;
                  case "desc" -> true;
                  default -> throw Problem.invalid("order", "must be asc or desc");
                });
  }

  /** Text with a broken escape stays as it is. */
  public static String decoded(String name) {
    try {
      return URLDecoder.decode(name, UTF_8);
    } catch (IllegalArgumentException brokenEscape) {
      return name;
    }
  }
}
