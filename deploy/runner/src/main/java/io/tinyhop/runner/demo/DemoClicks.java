package io.tinyhop.runner.demo;

import io.tinyhop.batches.Click;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.bson.types.ObjectId;

/** Made-up visits: more on working days and in the daytime, with a peak when a link is new. */
final class DemoClicks {
  private static final String PHONE =
      "Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1";

  // Each list has its commonest first.
  private static final List<String> AGENTS =
      List.of(
          PHONE,
          "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36",
          "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36",
          "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Safari/605.1.15",
          "Mozilla/5.0 (X11; Linux x86_64; rv:143.0) Gecko/20100101 Firefox/143.0",
          "Slackbot-LinkExpanding 1.0");
  private static final List<String> REFERRERS =
      List.of(
          "",
          "https://news.example/",
          "https://social.example/",
          "https://mail.example/",
          "https://forum.example/");
  private static final List<String> COUNTRIES =
      List.of("US DE GB IN FR BR JP CA NL ES AU MX SE PL NG KR ZA IT".split(" "));

  private static final List<List<String>> CAMPAIGNS =
      List.of(
          List.of("newsletter", "email", "spring"),
          List.of("", "", ""),
          List.of("poster", "print", "spring"),
          List.of("forum", "social", "launch"));

  private final Random random = new Random(1);
  private final Instant now;

  DemoClicks(Instant now) {
    this.now = now;
  }

  /**
   * {@code besideStores} is the destination of a link whose rules lead to the app stores, and else
   * empty.
   */
  List<Click> on(
      ObjectId link,
      String code,
      ObjectId owner,
      Instant createdAt,
      int aDay,
      String besideStores) {
    List<Click> clicks = new ArrayList<>();
    Instant first = createdAt.truncatedTo(ChronoUnit.DAYS);
    for (long age = 0; age <= ChronoUnit.DAYS.between(first, now); age++) {
      Instant day = first.plus(age, ChronoUnit.DAYS);
      boolean weekend = day.atZone(ZoneOffset.UTC).getDayOfWeek().getValue() > 5;
      double visits =
          aDay * (1 + 6.0 / (1 + age)) * (weekend ? 0.5 : 1) * random.nextDouble(0.6, 1.4);
      for (int visit = 0; visit < visits; visit++) {
        Instant time = day.plusSeconds(random.nextLong(43_200) + random.nextLong(43_200));
        if (time.isBefore(now)) {
          String agent = anyOf(AGENTS);
          String system = agent.equals(PHONE) ? "iOS" : agent.contains("Android") ? "Android" : "";
          List<String> campaign = anyOf(CAMPAIGNS);
          // Some people come twice in a day.
          var extras =
              new Click.Extras(
                  besideStores.isEmpty() ? "" : Demo.STORES.getOrDefault(system, besideStores),
                  new Random(day.getEpochSecond() + random.nextLong(3 * (long) visits + 1))
                      .nextLong(),
                  campaign.get(0),
                  campaign.get(1),
                  campaign.get(2));
          clicks.add(
              new Click(
                  time.toEpochMilli(),
                  link,
                  code,
                  owner,
                  agent,
                  anyOf(REFERRERS),
                  "",
                  anyOf(COUNTRIES),
                  false,
                  extras));
        }
      }
    }
    return clicks;
  }

  private <T> T anyOf(List<T> items) {
    return items.get((int) (items.size() * random.nextDouble() * random.nextDouble()));
  }
}
