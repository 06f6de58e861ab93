package io.tinyhop.bench;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** New links as fast as they are taken, with no visits beside them. */
final class CreatesAlone {
  private static final int TARGET = 2000;
  private static final Duration LENGTH = Duration.ofSeconds(10);

  private CreatesAlone() {}

  static void measure(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException {
    report.begin("creates alone");
    Account account = new Client(stack.address()).newAccount();
    Wrk.Result creates =
        Wrk.create(scratch, stack.address(), account.token(), options, LENGTH).await();
    report.figure(
        "creates/s",
        "%,.0f, p50 %.1f ms, p99 %.1f ms",
        creates.perSecond(),
        creates.p50Millis(),
        creates.p99Millis());
    report.require("every create succeeded", creates.faultless());
    report.target(TARGET + " a second", creates.perSecond() >= TARGET);
  }
}
