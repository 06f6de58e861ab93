package io.tinyhop.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A route that takes every query parameter whose name starts so. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface ParameterFamily {
  /** For a route whose callers were written for another server, and may send anything. */
  String ANY = "";

  String value();
}
