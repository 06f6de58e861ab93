package io.tinyhop.links.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DestinationTest {
  private static final String SITE = "https://example.com/";

  @ParameterizedTest
  @ValueSource(
      strings = {
        SITE + "my%20file",
        SITE + "k%3Dv?t=a%2fb%2Bc%40d",
        SITE + "find?red+blue",
        SITE + "?flag#part",
        SITE + "?a={x:1}&b[0]=p|q&c=[^z]",
        SITE + "100%",
        SITE + "a/../b?c\\d",
        "https://my_team.example.com/",
        "HTTPS://Example.COM:443",
        "http://user:secret@[::1]:81/"
      })
  void anAsciiUrlRedirectsAsTyped(String url) {
    assertThat(parse(url).url()).isEqualTo(url);
    assertThat(parse(url).location()).isEqualTo(url);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      https://bücher.example/,          https://xn--bcher-kva.example/
      https://example.com/é %C3?ü#😀,   https://example.com/%C3%A9%20%C3?%C3%BC#%F0%9F%98%80
      http:example.com,                 http://example.com
      https:/x,                         https://x
      https:////x,                      https://x
      https:\\\\a.example\\@b.example,  https://a.example/@b.example
      https://a@b@c.example/,           https://a%40b@c.example/
      http://0x7f.1/,                   http://127.0.0.1/
      """)
  void theLocationIsAsciiAndHasOneReading(String url, String location) {
    assertThat(parse(url).url()).isEqualTo(url);
    assertThat(parse(url).location()).isEqualTo(location);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      example.com/page,          https://example.com/page,          example.com,           443
      example.com:8080/x,        https://example.com:8080/x,        example.com,           8080
      example.com?to=http://a.b, https://example.com?to=http://a.b, example.com,           443
      //example.com/x,           https://example.com/x,             example.com,           443
      localhost:3000,            https://localhost:3000,            localhost,             3000
      wiki:8080/x,               https://wiki:8080/x,               wiki,                  8080
      192.0.2.1:81,              https://192.0.2.1:81,              192.0.2.1,             81
      [::1]/x,                   https://[::1]/x,                   [::1],                 443
      bücher.example,            https://bücher.example,            xn--bcher-kva.example, 443
      """)
  void aMissingSchemeBecomesHttps(String typed, String url, String host, int port) {
    assertThat(parse(typed))
        .extracting(Destination::url, Destination::scheme, Destination::host, Destination::port)
        .containsExactly(url, "https", host, port);
  }

  @Test
  void outerWhiteSpaceIsDropped() {
    assertThat(parse("\u00a0 \t" + SITE + "a b\r\n").url()).isEqualTo(SITE + "a b");
  }

  @ParameterizedTest
  @CsvSource({
    "market://details?id=com.example.app, market",
    "MailTo:a@example.com, mailto",
    "tel:+15550100, tel",
    "tel:112, tel"
  })
  void anotherSchemeNeedsToBeAllowed(String url, String scheme) {
    assertThat(Destination.parse(url, Set.of("market", "mailto", "TEL")))
        .isEqualTo(new Destination(url, url, scheme, null, -1));
    assertRefused(url, scheme + ": is not allowed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "javascript:alert(1)",
        " JaVaScRiPt:alert(1)",
        "java\tscript:alert(1)",
        "\u0001javascript:alert(1)",
        "javascript://example.com/%0Aalert(1)",
        "javascript:1/alert(1)",
        "java\u200bscript:alert(1)",
        "%6Aavascript:alert(1)",
        "javascript&colon;alert(1)",
        "data:text/html,hello",
        "FILE:///notes.txt",
        "vbscript:msgbox(1)",
        "blob:https://example.com/1"
      })
  void noSettingAllowsAnUnsafeScheme(String url) {
    Set<String> allowed = Set.of("javascript", "data", "file", "vbscript", "blob");
    assertThatThrownBy(() -> Destination.parse(url, allowed))
        .isInstanceOf(InvalidDestinationException.class);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      ' ',                        empty
      hello,                      does not look like a URL
      not a url,                  does not look like a URL
      /docs/a.html,               does not look like a URL
      ../a.html,                  does not look like a URL
      a@example.com,              does not look like a URL
      https://,                   no host
      https://exa mple.com,       host contains a character
      https://example.com:65536,  port
      https://example.com:http,   port
      https://1.2.3.256,          IPv4
      https://[1::2::3],          IPv6
      https://[::1%25eth0],       IPv6
      https://[::01.2.3.4],       IPv6
      https://1.א,                international
      """)
  void aRefusalNamesItsCause(String typed, String cause) {
    assertRefused(typed, cause);
  }

  @Test
  void textThatCannotTravelInAHeaderIsRefused() {
    assertRefused(SITE + "a\r\nSet-Cookie: b=c", "control character");
    assertRefused(SITE + "\u001f", "control character");
    assertRefused(SITE + "\u009b", "control character");
    assertRefused(SITE + "\ud83d", "surrogate");
  }

  @ParameterizedTest
  @ValueSource(ints = {1_500, 4_000, 16_384})
  void aLongUrlArrivesWhole(int length) {
    String url = SITE + "a".repeat(length - SITE.length());
    assertThat(parse(url).location()).isEqualTo(url);
  }

  @Test
  void theLimitCountsTheBytesThatAreStored() {
    String atLimit = SITE + "é".repeat((16_384 - SITE.length()) / 2);
    assertThat(parse(atLimit).location()).endsWith("%C3%A9").hasSizeLessThanOrEqualTo(49_152);
    assertRefused(atLimit + "a", "16384 bytes");
    assertRefused(atLimit.substring("https://".length()) + "a", "16384 bytes");
  }

  @Test
  void aHostThatGrowsInAsciiCannotOverfillTheLocation() {
    String start = "http://" + "㌖.".repeat(12) + "a/";
    assertRefused(start + "é".repeat(8_163), "49152 bytes");
  }

  @Test
  void aHostIsNoLongerThanDnsAllows() {
    assertThat(parse("http://" + "a".repeat(253) + ".").host()).hasSize(254);
    assertRefused("http://" + "a".repeat(254), "253 characters");
    assertRefused("http://" + "é".repeat(1_005), "253 characters");
    assertRefused("http://a" + "\u0301\u0316".repeat(4_000), "253 characters");
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      S.Example.,             s.example.
      ｓ。example,            s.example
      %73.example,            s.example
      faß.example,            xn--fa-hia.example
      2130706433,             127.0.0.1
      0177.0x0.1.,            127.0.0.1
      [0:0:0:0:0:0:0:1],      [::1]
      [2001:DB8:0:0:1:0:0:1], [2001:db8::1:0:0:1]
      [1:0:2:3:4:5:6:7],      [1:0:2:3:4:5:6:7]
      [::ffff:127.0.0.1],     [::ffff:7f00:1]
      """)
  void everySpellingOfAHostHasOneCanonicalForm(String host, String canonical) {
    assertThat(Destination.canonicalHost(host)).isEqualTo(canonical);
  }

  private static Destination parse(String typed) {
    return Destination.parse(typed, Set.of());
  }

  private static void assertRefused(String typed, String cause) {
    assertThatThrownBy(() -> parse(typed))
        .isInstanceOf(InvalidDestinationException.class)
        .hasMessageContaining(cause);
  }
}
