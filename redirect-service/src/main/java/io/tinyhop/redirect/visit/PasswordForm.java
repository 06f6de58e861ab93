package io.tinyhop.redirect.visit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.tinyhop.domains.pages.VisitorPages;
import io.tinyhop.service.problems.ProblemType;
import io.vertx.core.buffer.Buffer;
import java.util.List;

/** The start of a POST's body, which is a password form or else is meant for the destination. */
final class PasswordForm {

  /** Room for the longest password with every character percent-encoded. */
  private static final int MOST_BYTES = 16 * 1024;

  /** One more, to see that a form is too large. */
  static final int BYTES_TO_READ = MOST_BYTES + 1;

  private static final String FIELD = "password";

  private final Buffer start;
  private final List<String> fields;

  PasswordForm(Buffer start) {
    this.start = start;
    this.fields = List.of(start.toString(UTF_8).split("&", -1));
  }

  /** Whether Tinyhop's own page sent it. */
  boolean isMarked() {
    return has(VisitorPages.FORM_MARK);
  }

  boolean hasPassword() {
    return has(FIELD);
  }

  /** As a program sends a link's password. */
  boolean hasOnlyPassword() {
    return fields.size() == 1 && hasPassword();
  }

  /** An empty string if the form has none. */
  String password() {
    if (start.length() > MOST_BYTES) {
      throw ProblemType.TOO_LARGE.because("A password form can have at most 16 KB.");
    }
    try {
      return new QueryStringDecoder(start.toString(UTF_8), UTF_8, false)
          .parameters()
          .getOrDefault(FIELD, List.of(""))
          .getFirst();
    } catch (IllegalArgumentException e) {
      throw ProblemType.BAD_REQUEST.because("Send 'password' as a URL-encoded form field.");
    }
  }

  private boolean has(String name) {
    return fields.stream().anyMatch(field -> field.startsWith(name + "="));
  }
}
