package io.tinyhop.stacks;

import io.tinyhop.runner.Stack;
import io.tinyhop.testing.Checkout;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Stacks for tests, which start services often and measure no speed. */
public final class Stacks {
  private Stacks() {}

  public static Stack in(Path home, Map<String, String> settings) {
    Map<String, String> quick = new HashMap<>(settings);
    quick.put("TINYHOP_QUICK_START", "on");
    // The build and the tests share the cores, and would starve the database.
    quick.put("TINYHOP_REDIRECTS_FIRST", "off");
    return new Stack(Checkout.root(), home, quick);
  }

  /**
   * Starts one part of the shared stack again, with more settings. {@code stack.start} undoes it.
   */
  public static void restartWith(Stack stack, String name, Map<String, String> more) {
    var settings = new HashMap<>(stack.serviceSettings());
    settings.putAll(more);
    in(SharedStack.HOME, settings).start(name);
  }
}
