package io.tinyhop.redirect.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class VisitorPagesTest {
  private static final String PAGE = VisitorPages.render(410, "Expired", "Ask for a new link.");

  @Test
  void thePageSaysWhatHappened() {
    assertThat(PAGE)
        .contains("<title>Expired", "Error 410", "<h1>Expired</h1>", "Ask for a new link.")
        .doesNotContain("{{");
  }

  @Test
  void thePageIsSmallAndLoadsNothing() {
    assertThat(PAGE)
        .hasSizeLessThan(4_096)
        .doesNotContain("<script", "src=", "href=", "url(", "@import", "style=");
  }

  @Test
  void thePolicyAllowsExactlyThePagesStyle() throws NoSuchAlgorithmException {
    byte[] style = PAGE.split("</?style>", -1)[1].getBytes(UTF_8);
    String hash =
        Base64.getEncoder().encodeToString(MessageDigest.getInstance("SHA-256").digest(style));
    assertThat(VisitorPages.CONTENT_SECURITY_POLICY)
        .startsWith("default-src 'none'; style-src 'sha256-" + hash + "';")
        .doesNotContain("unsafe");
  }

  @Test
  void markupAndPlaceholdersStayText() {
    assertThat(VisitorPages.render(404, "{{explanation}} $1\\", "<b>&amp;"))
        .contains("<h1>{{explanation}} $1\\</h1>", "<p>&lt;b&gt;&amp;amp;</p>");
  }

  @Property(seed = "1", tries = 200)
  void noTextAddsATag(
      @ForAll @Chars({'<', '>', '/', 'p', '&', '"', '$', '\\', '{', '}'}) String text) {
    assertThat(tags(VisitorPages.render(410, text, text))).isEqualTo(tags(PAGE));
  }

  private static String tags(String html) {
    return html.replaceAll(">[^<]*", ">");
  }
}
