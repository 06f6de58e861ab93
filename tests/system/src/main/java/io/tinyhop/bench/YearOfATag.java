package io.tinyhop.bench;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.PastClicks;
import io.tinyhop.runner.Stack;
import io.tinyhop.runner.demo.ClickSender;
import io.tinyhop.servers.Waiting;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Times the statistics of a tag of 1,000 links, each with two clicks on every day of a year. */
final class YearOfATag implements Scenario {

  private static final int CLICKS_A_LINK = 365 * 2;
  private static final Duration YEAR = Duration.ofDays(365);

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException {
    Account account = new Client(stack.address()).newAccount();
    int clicks = options.links() * CLICKS_A_LINK;
    List<Link> links =
        Parallel.map(
            options.links(),
            16,
            n ->
                account
                    .client()
                    .create(Map.of("url", Destinations.numbered(n), "tags", List.of("campaign"))));
    Instant start = Instant.now().minus(YEAR).truncatedTo(ChronoUnit.SECONDS);
    List<String> agents = UserAgents.load().headers();
    var random = new SplittableRandom(1);

    report.progress("Sending %,d clicks through RabbitMQ", clicks);
    ClickSender.send(
        stack,
        IntStream.range(0, clicks)
            .mapToObj(
                n ->
                    PastClicks.by(
                        random.nextLong(),
                        links.get(n % options.links()),
                        account,
                        start.plus(YEAR.dividedBy(clicks).multipliedBy(n)),
                        agents.get(random.nextInt(agents.size())))));
    Waiting.until(
        Duration.ofMinutes(20),
        () -> account.client().link(links.getLast().code()).allClicks() == CLICKS_A_LINK);

    report.section("Milliseconds for the year: first ever, median, slowest");
    for (String interval : List.of("day", "month")) {
      YearOfClicks.time(
          account.client(),
          "/api/stats?tag=campaign&tz=Asia/Kolkata&from=" + start + "&interval=" + interval,
          interval,
          clicks,
          1000,
          report);
    }
  }
}
