package io.tinyhop.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import java.time.Instant;
import java.util.Collection;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says what is wrong with a JSON body in the API's words, not in Java's. */
public final class JsonProblems {
  private JsonProblems() {}

  public static Problem of(JsonProcessingException failure) {
    if (failure instanceof UnrecognizedPropertyException unknown) {
      return Problem.invalid(unknown.getPropertyName(), "is not a field of this request");
    }
    if (failure instanceof MismatchedInputException mismatch) {
      return mismatch.getPath().isEmpty()
          ? ProblemType.BAD_REQUEST.because(
              "The body must be one JSON value of the form that this route takes.")
          : wrongType(fieldOf(mismatch), mismatch.getTargetType());
    }
    // The parser's own message quotes the body, which may hold a password.
    return ProblemType.BAD_REQUEST.because(
        "The body is not valid JSON: it is cut short or malformed, repeats a field, nests too deeply"
            + " or has a number out of range"
            + (failure.getLocation() == null
                ? "."
                : " (line %d, column %d)."
                    .formatted(
                        failure.getLocation().getLineNr(), failure.getLocation().getColumnNr())));
  }

  public static Problem wrongType(String field, @Nullable Class<?> expected) {
    return Problem.invalid(field, expectation(expected));
  }

  private static String fieldOf(JsonMappingException failure) {
    return failure.getPath().stream()
        .map(JsonMappingException.Reference::getFieldName)
        .filter(Objects::nonNull)
        .collect(Collectors.joining("."));
  }

  private static String expectation(@Nullable Class<?> type) {
    if (type == Instant.class) {
      return Times.EXPECTED;
    } else if (type == Boolean.class || type == boolean.class) {
      return "must be true or false";
    } else if (type == String.class) {
      return "must be a string";
    } else if (type != null && Number.class.isAssignableFrom(type)) {
      return "must be a number of the right kind";
    } else if (type != null && Collection.class.isAssignableFrom(type)) {
      return "must be an array";
    }
    return "has a value of the wrong type";
  }
}
