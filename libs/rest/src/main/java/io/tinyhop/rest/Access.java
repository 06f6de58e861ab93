package io.tinyhop.rest;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Who may call a resource or one of its methods. A route without a rule answers nobody. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Access {
  Rule value();

  /** The callers that a route admits. */
  enum Rule {
    ANYONE,
    /** A token or an API key, of which a read-only one may only read. */
    ACCOUNT,
    /** A token: no API key. */
    SESSION,
    /** An admin's token. */
    ADMIN
  }
}
