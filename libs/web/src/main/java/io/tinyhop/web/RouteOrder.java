package io.tinyhop.web;

/** The order in which the router's own handlers see a request, all ahead of Quarkus's routes. */
public final class RouteOrder {
  public static final int WATCH = -1001;
  public static final int CORS = -1000;
  public static final int ANSWER = -999;

  /** Sees only what is left for the API's routes, and so no visit. */
  public static final int API = -998;

  private RouteOrder() {}
}
