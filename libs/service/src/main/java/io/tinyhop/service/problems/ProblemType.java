package io.tinyhop.service.problems;

import java.util.List;
import java.util.Locale;

/** Every cause of a refusal. Clients depend on the names: add to them, and never rename one. */
public enum ProblemType {
  BAD_REQUEST("The request cannot be read"),
  UNAUTHENTICATED("Sign in first"),
  BAD_CREDENTIALS("Wrong username or password"),
  PASSWORD_REQUIRED("This link needs a password"),
  SECOND_FACTOR_REQUIRED("A second factor is needed"),
  FORBIDDEN("Not allowed"),
  WRONG_PASSWORD("Wrong password"),
  SIGN_UP_CLOSED("Sign-up is closed"),
  NOT_FOUND("Not found"),
  METHOD_NOT_ALLOWED("Method not allowed"),
  NOT_ACCEPTABLE("No acceptable reply"),
  USERNAME_TAKEN("The username is taken"),
  ALIAS_TAKEN("The alias is taken"),
  CONFLICT("Not possible as things are"),
  USED_UP("This link is used up"),
  BLOCKED("This link was blocked"),
  EXPIRED("This link has expired"),
  DISABLED("This link is turned off"),
  DELETED("This link was deleted"),
  CHANGED_MEANWHILE("It has changed since you read it"),
  TOO_LARGE("The request is too large"),
  UNSUPPORTED_MEDIA_TYPE("Unsupported media type"),
  INVALID_INPUT("Invalid input"),
  THROTTLED("Too many requests"),
  BUDGET_SPENT("A byte budget is spent"),
  INTERNAL("Something went wrong"),
  UNAVAILABLE("Temporarily unavailable");

  private final String title;

  ProblemType(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  public String uri() {
    return "urn:tinyhop:problem:" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Problem because(String detail) {
    return new Problem(this, detail, List.of(), null, null);
  }
}
