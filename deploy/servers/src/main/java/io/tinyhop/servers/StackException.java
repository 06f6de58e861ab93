package io.tinyhop.servers;

/** A failure whose message tells the person at the terminal all they need. */
public final class StackException extends RuntimeException {
  public StackException(String message) {
    super(message);
  }
}
