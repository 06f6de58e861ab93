package io.tinyhop.http;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Every cause of a refusal. Clients depend on the names: add to them, and never rename one. */
public enum ProblemType {
  BAD_REQUEST(400, "The request cannot be read"),
  UNAUTHENTICATED(401, "Sign in first"),
  BAD_CREDENTIALS(401, "Wrong username or password"),
  PASSWORD_REQUIRED(401, "This link needs a password"),
  FORBIDDEN(403, "Not allowed"),
  WRONG_PASSWORD(403, "Wrong password"),
  SIGN_UP_CLOSED(403, "Sign-up is closed"),
  NOT_FOUND(404, "Not found"),
  METHOD_NOT_ALLOWED(405, "Method not allowed"),
  NOT_ACCEPTABLE(406, "No acceptable reply"),
  USERNAME_TAKEN(409, "The username is taken"),
  ALIAS_TAKEN(409, "The alias is taken"),
  CONFLICT(409, "Not possible as things are"),
  USED_UP(410, "This link is used up"),
  BLOCKED(410, "This link was blocked"),
  EXPIRED(410, "This link has expired"),
  DELETED(410, "This link was deleted"),
  CHANGED_MEANWHILE(412, "It has changed since you read it"),
  TOO_LARGE(413, "The request is too large"),
  UNSUPPORTED_MEDIA_TYPE(415, "Unsupported media type"),
  INVALID_INPUT(422, "Invalid input"),
  THROTTLED(429, "Too many requests"),
  BUDGET_SPENT(429, "A byte budget is spent"),
  INTERNAL(500, "Something went wrong"),
  UNAVAILABLE(503, "Temporarily unavailable");

  private final int status;
  private final String title;

  ProblemType(int status, String title) {
    this.status = status;
    this.title = title;
  }

  public int status() {
    return status;
  }

  public String title() {
    return title;
  }

  public String uri() {
    return "urn:tinyhop:problem:" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Problem because(String detail) {
    return new Problem(this, detail, List.of(), Map.of());
  }
}
