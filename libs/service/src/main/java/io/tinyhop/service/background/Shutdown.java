package io.tinyhop.service.background;

import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;

/** Tells long scheduled work to stop: a service does not end while a run is under way. */
@Singleton
public class Shutdown {
  private volatile boolean begun;

  void begin(@Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) ShutdownEvent event) {
    begun = true;
  }

  public boolean hasBegun() {
    return begun;
  }
}
