package io.tinyhop.bench;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.PastClicks;
import io.tinyhop.client.Reply;
import io.tinyhop.runner.Stack;
import io.tinyhop.runner.demo.ClickSender;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Times the statistics of one link whose clicks are spread evenly over a year. */
final class YearOfClicks implements Scenario {

  private static final int TARGET_MILLIS = 200;
  private static final int WARM_UP_ROUNDS = 3;
  private static final int ROUNDS = 5;
  private static final Duration YEAR = Duration.ofDays(365);

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException {
    Account account = new Client(stack.address()).newAccount();
    int clicks = options.clicks();
    Link link = account.client().create(Destinations.numbered(0));
    Instant start = Instant.now().minus(YEAR).truncatedTo(ChronoUnit.SECONDS);
    List<String> agents = UserAgents.load().headers();
    SplittableRandom random = new SplittableRandom(1);
    report.progress("Sending %,d clicks through RabbitMQ", clicks);
    long began = System.nanoTime();
    ClickSender.send(
        stack,
        LongStream.range(0, clicks)
            .mapToObj(
                n ->
                    PastClicks.on(
                        link,
                        account,
                        start.plusNanos(n * (YEAR.toNanos() / clicks)),
                        agents.get(random.nextInt(agents.size())),
                        "https://site" + (int) Math.pow(5000, random.nextDouble()) + ".example/",
                        "")));
    while (account.client().link(link.code()).allClicks() < clicks
        && System.nanoTime() - began < TimeUnit.MINUTES.toNanos(20)) {
      Thread.sleep(Duration.ofSeconds(1));
    }
    report.progress("Counted them at %,.0f a second", clicks * 1e9 / (System.nanoTime() - began));

    report.section("Milliseconds for the year: first ever, median, slowest");
    for (String interval : List.of("day", "month", "hour")) {
      time(
          account.client(),
          "/api/links/"
              + link.code()
              + "/stats?tz=Asia/Kolkata&from="
              + start
              + "&interval="
              + interval,
          interval,
          clicks,
          TARGET_MILLIS,
          report);
    }
  }

  static void time(
      Client owner, String path, String interval, long sent, int target, Report report) {
    long[] millis = new long[WARM_UP_ROUNDS + ROUNDS];
    long clicks = 0;
    for (int round = 0; round < millis.length; round++) {
      long start = System.nanoTime();
      Reply reply = owner.get(path).expect(200);
      millis[round] = (System.nanoTime() - start) / 1_000_000;
      clicks = Long.parseLong(reply.text("/clicks")) + Long.parseLong(reply.text("/botClicks"));
    }
    long[] measured = Arrays.stream(millis).skip(WARM_UP_ROUNDS).sorted().toArray();
    report.figure(
        "by " + interval,
        "%5d %5d %5d  %,d clicks",
        millis[0],
        measured[ROUNDS / 2],
        measured[ROUNDS - 1],
        clicks);
    report.require("every click by " + interval, clicks == sent);
    report.target("by " + interval + " in under " + target + " ms", measured[ROUNDS - 1] < target);
  }
}
