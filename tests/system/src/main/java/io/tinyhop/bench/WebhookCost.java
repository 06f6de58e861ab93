package io.tinyhop.bench;

import io.tinyhop.client.Client;
import io.tinyhop.client.Parallel;
import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Visits links whose owner has no webhook, and links whose every click goes to one, in turns. */
final class WebhookCost implements Scenario {

  private static final double TARGET_RATIO = 0.9;
  private static final int ROUNDS = 3;

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException {
    try (var receiver = new Receiver("{\"time\":")) {
      List<Client> owners =
          Stream.generate(() -> new Client(stack.address()).newAccount().client())
              .limit(2)
              .toList();
      receiver.subscribe(owners.getLast(), "link.clicked").expect(201);
      List<Wrk> loads = new ArrayList<>();
      for (Client owner : owners) {
        List<String> codes =
            Parallel.map(options.links(), 64, n -> owner.create(Destinations.numbered(n)).code());
        loads.add(
            new Wrk(
                Files.createDirectory(scratch.resolve("webhooks-" + loads.size())),
                codes,
                options));
        report.require(
            "a warm-up redirected",
            loads
                .getLast()
                .warmUp(stack.address(), options.warmUp().dividedBy(2))
                .await()
                .faultless());
      }
      List<Double> with = new ArrayList<>();
      List<Double> without = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        double[] rates = new double[2];
        for (int turn = 0; turn < 2; turn++) {
          settle(owners.getLast(), receiver);
          rates[turn] =
              loads.get(turn).measure(stack.address(), options.length()).await().perSecond();
        }
        with.add(rates[1]);
        without.add(rates[0]);
        report.figure(
            "round " + (round + 1), "%,.0f/s without, %,.0f/s with a webhook", rates[0], rates[1]);
      }
      Ratios ratios = Ratios.of(with, without);
      report.figure("ratio", "%s", ratios);
      report.target("a webhook at " + TARGET_RATIO + " of none", ratios.median() >= TARGET_RATIO);
      long counted = settle(owners.getLast(), receiver);
      report.figure("clicks", "%,d counted, %,d received", counted, receiver.received());
      report.require("every click was received", counted == receiver.received());
    }
  }

  /** Waits until one turn's work can no longer slow the next, and returns the clicks counted. */
  private static long settle(Client owner, Receiver receiver) throws InterruptedException {
    Thread.sleep(Duration.ofSeconds(20));
    Waiting.until(
        Duration.ofMinutes(2), () -> ClickAudit.accountTotal(owner) <= receiver.received());
    return ClickAudit.accountTotal(owner);
  }
}
