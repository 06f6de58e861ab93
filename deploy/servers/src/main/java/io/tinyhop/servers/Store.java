package io.tinyhop.servers;

/** A server that services reach by URL. */
public interface Store extends Server {
  String url();
}
