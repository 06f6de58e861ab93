package io.tinyhop.link.adapters.memory;

import io.quarkus.arc.Arc;
import io.tinyhop.api.memory.RequestMemory;
import io.tinyhop.api.memory.Weight;
import io.tinyhop.links.HeavyRead;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.event.Observes;

/** Makes a request reserve more before it reads many heavy links. */
@RequestScoped
class HeavyLinks {
  /** So much is part of every list's weight, so that a few long links change nothing. */
  static final long UNRESERVED = 128 * Weight.KB;

  /** A full page, and the read that is under way. */
  private static final long RESERVED = 18 * Weight.MB;

  private final RequestMemory memory;
  private long bytes;

  HeavyLinks(RequestMemory memory) {
    this.memory = memory;
  }

  static void beforeRead(@Observes HeavyRead read, HeavyLinks ofRequest) {
    if (Arc.container().requestContext().isActive()) {
      ofRequest.add(read.bytes());
    }
  }

  void add(long more) {
    bytes += more;
    if (bytes > UNRESERVED) {
      memory.growBy(RESERVED);
    }
  }
}
