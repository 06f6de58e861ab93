package io.tinyhop.outbound;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.URISyntaxException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here is called. */
class WebAddressesTest {
  private static final URI BASE = URI.create("https://a.example/b/c?d");

  @ParameterizedTest
  @CsvSource({
    "'', https://a.example/b/c?d",
    "'#x', https://a.example/b/c?d",
    "?x=50%off, https://a.example/b/c?x=50%25off",
    "../x y, https://a.example/x%20y",
    "/2020/https://x.example/[1], https://a.example/2020/https://x.example/%5B1%5D",
    "\\x\\y, https://a.example/x/y",
    "//straße.example?ß, https://xn--strae-oqa.example/?%C3%9F",
    "HTTP://me:secret@B.example:81/%7c|, http://b.example:81/%7c%7C",
    "http://[2001:db8::1]:80, http://[2001:db8::1]/"
  })
  void aLocationLeadsWhereItDoesInABrowser(String location, String address)
      throws URISyntaxException {
    assertThat(WebAddresses.resolve(BASE, new String(location.getBytes(UTF_8), ISO_8859_1)))
        .hasToString(address);
  }

  @Test
  void noByteInAPathOrAQueryIsRefusedOrChangesTheHost() throws URISyntaxException {
    for (char octet = 0; octet < 256; octet++) {
      assertThat(WebAddresses.resolve(BASE, "/a" + octet + "?b" + octet)).hasHost("a.example");
    }
  }
}
