package io.tinyhop.api;

import static java.util.Objects.requireNonNull;

import io.tinyhop.identity.Caller;
import jakarta.enterprise.context.RequestScoped;
import org.jspecify.annotations.Nullable;

/** The caller whom {@link AccessFilter} admitted to this request. */
@RequestScoped
public class CurrentCaller {
  private @Nullable Caller caller;

  void set(Caller caller) {
    this.caller = caller;
  }

  public Caller get() {
    return requireNonNull(caller, "the route is open to anyone, so it has no caller");
  }
}
