package io.tinyhop.web;

import io.vertx.core.http.HttpServerResponse;

/** Tells a browser what a page of another origin may send. */
public final class Preflights {

  private Preflights() {}

  /** The wildcard for headers leaves out Authorization, so that is named. */
  public static HttpServerResponse allow(HttpServerResponse response, String methods) {
    return response
        .putHeader("Access-Control-Allow-Methods", methods)
        .putHeader("Access-Control-Allow-Headers", "Authorization, *")
        .putHeader("Access-Control-Max-Age", "86400");
  }
}
