package io.tinyhop.stacks;

import io.tinyhop.servers.Home;
import io.tinyhop.servers.Supervisor;
import io.tinyhop.testing.Checkout;

/** Servers that a test starts beside the stack. */
public final class Companions implements AutoCloseable {
  private final Supervisor supervisor;

  public Companions(String name) {
    supervisor = new Supervisor(new Home(Checkout.root().resolve("tests/system/target/" + name)));
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  public Supervisor supervisor() {
    return supervisor;
  }

  @Override
  public void close() {
    supervisor.stop(supervisor.started());
  }
}
