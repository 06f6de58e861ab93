package io.tinyhop.service.problems;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A refusal, thrown where it is found. Whoever answers the request decides how it is sent. */
public final class Problem extends RuntimeException {
  /** What is wrong with one field of a request. */
  public record FieldError(String field, String message) {}

  /** The throttle or budget that refused, how much it holds, and how much of that is left. */
  public record Quota(String name, long size, long left) {}

  private final ProblemType type;
  private final String detail;
  private final transient List<FieldError> errors;
  private final @Nullable Duration retryAfter;
  private final transient @Nullable Quota quota;

  Problem(
      ProblemType type,
      String detail,
      List<FieldError> errors,
      @Nullable Duration retryAfter,
      @Nullable Quota quota) {
    super(detail, null, false, false);
    this.type = type;
    this.detail = detail;
    this.errors = errors;
    this.retryAfter = retryAfter;
    this.quota = quota;
  }

  public static Problem invalid(String field, String message) {
    return invalid(List.of(new FieldError(field, message)));
  }

  public static Problem invalid(List<FieldError> errors) {
    String detail =
        errors.stream().map(e -> e.field() + ": " + e.message()).collect(Collectors.joining("; "));
    return new Problem(ProblemType.INVALID_INPUT, detail, errors, null, null);
  }

  public Problem retryableAfter(Duration wait) {
    return new Problem(type, detail, errors, wait, quota);
  }

  public Problem under(Quota exceeded) {
    return new Problem(type, detail, errors, retryAfter, exceeded);
  }

  public ProblemType type() {
    return type;
  }

  public String detail() {
    return detail;
  }

  public List<FieldError> errors() {
    return errors;
  }

  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  public Optional<Quota> quota() {
    return Optional.ofNullable(quota);
  }
}
