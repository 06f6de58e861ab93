package io.tinyhop.links.destination;

/** A refused destination or host. The message is meant for the person who typed it. */
public final class InvalidDestinationException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  InvalidDestinationException(String message) {
    super(message);
  }
}
