package io.tinyhop.bench;

import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

record UserAgents(List<String> headers, String origin) {
  private static final String PUBLIC_LIST = "../shared/data/browser-user-agents.txt";
  private static final List<String> BUILT_IN =
      List.of(
          "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko)"
              + " Chrome/140.0.0.0 Safari/537.36",
          "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko)"
              + " Chrome/140.0.0.0 Mobile Safari/537.36",
          "Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15"
              + " (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1",
          "Mozilla/5.0 (X11; Linux x86_64; rv:143.0) Gecko/20100101 Firefox/143.0");

  static UserAgents load() throws IOException {
    Path file = Checkout.root().resolve(PUBLIC_LIST).normalize();
    return Files.exists(file)
        ? new UserAgents(Files.readAllLines(file), "from " + PUBLIC_LIST)
        : new UserAgents(BUILT_IN, "built in, as " + PUBLIC_LIST + " is absent");
  }
}
