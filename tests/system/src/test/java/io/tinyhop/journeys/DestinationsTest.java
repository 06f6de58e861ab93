package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DestinationsTest extends Journey {
  private static final int LIMIT = 16 * 1024;
  private static final String SITE = "https://example.com/";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://example.com/my%20file",
        "https://example.com/k%3Dv?t=a%2fb%2Bc%40d",
        "https://example.com/find?red+blue",
        "https://example.com/?flag#part",
        "https://example.com/?a={x:1}&b[0]=p|q&c=[^z]",
        "https://example.com/100%?z=1&a=2&z=3",
        "https://my_team.example.com/",
        "http://[2001:db8::1]:8443/",
        "market://details?id=com.example.app",
        "mailto:a@example.com",
        "tel:+15550100"
      })
  void arrivesUnchanged(String url) {
    assertRedirects(url, url, url);
  }

  @ParameterizedTest
  @CsvSource({
    "https://bücher.example/, https://xn--bcher-kva.example/",
    "https://example.com/café?q=价格#é, https://example.com/caf%C3%A9?q=%E4%BB%B7%E6%A0%BC#%C3%A9",
    "https://example.com/a b%20c, https://example.com/a%20b%20c"
  })
  void isKeptAsTypedAndSentInAscii(String url, String location) {
    assertRedirects(url, url, location);
  }

  @Test
  void aMissingSchemeBecomesHttps() {
    assertRedirects("example.com/page", SITE + "page", SITE + "page");
  }

  @Test
  void outerWhiteSpaceIsDropped() {
    assertRedirects("  " + SITE + "pasted\n", SITE + "pasted", SITE + "pasted");
  }

  @ParameterizedTest
  @ValueSource(ints = {1500, 4000, LIMIT})
  void aLongOneArrivesWhole(int length) {
    String url = SITE + "a".repeat(length - SITE.length());
    assertRedirects(url, url, url);
  }

  @Test
  void theLongestArrivesWholeWhenEncodingTriplesIt() {
    int letters = (LIMIT - SITE.length()) / 2;
    String url = SITE + "é".repeat(letters);
    assertRedirects(url, url, SITE + "%C3%A9".repeat(letters));
  }

  @ParameterizedTest
  @CsvSource({"a, 1", "é, 2"})
  void oneByteMoreIsRefusedWithTheLimit(String letter, int bytesEach) {
    assertThat(refusal(SITE + letter.repeat((LIMIT - SITE.length()) / bytesEach) + "a"))
        .contains(String.valueOf(LIMIT));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\nX-Extra: 1", "\n", "\t", "\0", "\u007f", "\u0091"})
  void controlCharactersAreRefused(String control) {
    assertThat(refusal(SITE + "a" + control + "b")).contains("control character");
  }

  @ParameterizedTest
  @CsvSource({
    "javascript:void(0), javascript:",
    "' JavaScript:void(0)', javascript:",
    "data:text/plain;hello, data:",
    "file:///home/notes.txt, file:",
    "ftp://example.com/file, ftp:"
  })
  void aSchemeThatIsNotAllowedIsNamed(String url, String scheme) {
    assertThat(refusal(url)).contains(scheme);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "/page", "https://", "just some words"})
  void whatIsNoUrlIsRefused(String text) {
    assertThat(refusal(text)).isNotBlank();
  }

  @Test
  void linksToTheShortenerItselfAreRefusedSoNoLoopCanForm() {
    String shortUrl = owner.create(newUrl()).shortUrl();
    for (String spelling :
        List.of(
            shortUrl,
            stack.address() + "/notYetMade",
            shortUrl.toUpperCase(Locale.ROOT),
            shortUrl.replace("://", "://someone@"),
            shortUrl.replace("://", ":\\\\"))) {
      assertThat(refusal(spelling)).isNotBlank();
    }
  }

  private void assertRedirects(String typed, String stored, String location) {
    String code = owner.create(typed).code();
    assertThat(owner.link(code).url()).isEqualTo(stored);
    assertThat(anyone.visit(code).location()).isEqualTo(location);
  }

  private String refusal(String url) {
    return assertInvalid(owner.tryCreate(Map.of("url", url)), "url");
  }
}
