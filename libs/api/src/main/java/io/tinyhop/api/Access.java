package io.tinyhop.api;

import static java.util.Objects.requireNonNull;

import jakarta.ws.rs.container.ResourceInfo;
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
    /** An admin's token, or their key with the admin scope. */
    ADMIN;

    /** The rule of a route's method, or else of its class. */
    public static Rule of(ResourceInfo route) {
      Access access = route.getResourceMethod().getAnnotation(Access.class);
      if (access == null) {
        access = route.getResourceClass().getAnnotation(Access.class);
      }
      return requireNonNull(access, "the route has no access rule").value();
    }
  }
}
