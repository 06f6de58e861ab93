package io.tinyhop.servers;

import java.io.IOException;
import java.util.List;

/** One process of the stack. */
public interface Server {
  String name();

  /** Every port that it listens on, the one for its clients first. */
  List<Integer> ports();

  /** Writes whatever files it needs to start. */
  Launch prepare() throws IOException;

  boolean isHealthy();

  /** Processes that belong to this one and must be running before it starts. */
  default List<Server> companions() {
    return List.of();
  }

  /** What to tell whoever finds one of its ports taken. */
  default String wayToMovePorts() {
    return "start Tinyhop again, which then picks another";
  }
}
