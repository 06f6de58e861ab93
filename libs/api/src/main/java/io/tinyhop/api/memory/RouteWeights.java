package io.tinyhop.api.memory;

import io.vertx.core.http.HttpServerRequest;

/** A service has such a bean if any of its routes is heavier than {@link Weight#PLAIN}. */
public interface RouteWeights {
  /** The route's path is as its annotations spell it, such as {@code /api/links/{code}}. */
  Weight of(String path, HttpServerRequest request);
}
