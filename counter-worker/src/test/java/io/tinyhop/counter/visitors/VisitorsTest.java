package io.tinyhop.counter.visitors;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.batches.Click;
import io.tinyhop.clicklog.Visitor;
import io.tinyhop.testing.PublicData;
import io.tinyhop.visitors.Agent;
import io.tinyhop.visitors.Breakdown;
import io.tinyhop.visitors.Countries;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VisitorsTest {
  private static Visitor visitor(Visitors visitors, String agent, String referrer, String network) {
    return visitors.of(
        new Click(0, new ObjectId(), "code", new ObjectId(), agent, referrer, network, "", false));
  }

  private final Visitors plain = new Visitors(new Countries(Optional.empty()));

  @ParameterizedTest
  @CsvSource({
    "'', direct",
    "https://WWW.Example.com:8443/a?b, example.com",
    "https://user:pass@t.co/x, t.co",
    "android-app://com.slack/, com.slack",
    "http://$where.a/, $where.a",
    "not a URL, other"
  })
  void aReferrerIsKeptAsItsHost(String referrer, String host) {
    assertThat(visitor(plain, "", referrer, "").in(Breakdown.REFERRER)).isEqualTo(host);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Mozilla/5.0 (Windows NT 10.0) AppleWebKit/537.36 Chrome/140.0 Safari/537.36 Edg/140.0 | Edge Windows desktop",
        "Mozilla/5.0 (iPad; CPU OS 18_6 like Mac OS X) AppleWebKit/605.1.15 CriOS/140 Mobile/15E148 Safari/604.1 | Chrome iOS tablet",
        "Mozilla/5.0 (Android 15; Mobile; rv:143.0) Gecko/143.0 Firefox/143.0 | Firefox Android phone",
        "curl/8.5.0 | curl other other"
      })
  void anAgentGivesABrowserASystemAndADevice(String agent, String names) {
    Visitor visitor = visitor(plain, agent, "", "");
    assertThat(
            String.join(
                " ",
                visitor.in(Breakdown.BROWSER),
                visitor.in(Breakdown.SYSTEM),
                visitor.in(Breakdown.DEVICE)))
        .isEqualTo(names);
  }

  @Test
  void nearlyEveryRealBrowserIsNamed() throws IOException {
    List<String> agents = Files.readAllLines(PublicData.file("browser-user-agents.txt"));
    assertThat(agents)
        .filteredOn(
            agent ->
                Agent.of(agent).browser().equals("other")
                    || Agent.of(agent).system().equals("other"))
        .hasSizeLessThan(agents.size() / 50);
  }

  @ParameterizedTest
  @CsvSource({
    "67.43.156.0, BT",
    "2001:218::, JP",
    "127.0.0.0, unknown",
    "'', unknown",
    "nonsense, unknown"
  })
  void aNetworkIsLookedUpInTheOperatorsFile(String network, String country) {
    Visitors withFile =
        new Visitors(new Countries(Optional.of(PublicData.file("GeoLite2-Country-Test.mmdb"))));
    assertThat(visitor(withFile, "", "", network).in(Breakdown.COUNTRY)).isEqualTo(country);
  }
}
