package io.tinyhop.runner;

/** A server that services reach by URL. */
public interface Store extends Server {
  String url();
}
