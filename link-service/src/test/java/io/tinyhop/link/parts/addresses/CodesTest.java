package io.tinyhop.link.parts.addresses;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.domains.CodeAlphabet;
import io.tinyhop.links.LinkTerms;
import java.time.Instant;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;

class CodesTest {
  private static final ObjectId OWNER = new ObjectId("0123456789abcdef01234567");
  private static final Codes USUAL = new Codes(9, CodeAlphabet.BASE62);

  private static LinkTerms terms(String url, boolean isPrivate) {
    return LinkTerms.of(url, Instant.EPOCH).withIsPrivate(isPrivate);
  }

  /** A change here would give repeated requests new links after an upgrade. */
  @Test
  void aCodeIsNineDigitsOfTheDigestOfDestinationAndOwner() {
    assertThat(USUAL.candidate(OWNER, terms("https://example.com/", false), 0, 0))
        .isEqualTo("uxIB9xwEO");
  }

  @Property(tries = 300, seed = "1")
  void ownerPrivacyAndAttemptEachGiveAnotherCode(@ForAll String url) {
    assertThat(
            List.of(
                USUAL.candidate(OWNER, terms(url, false), 0, 0),
                USUAL.candidate(OWNER, terms(url, false), 0, 1),
                USUAL.candidate(OWNER, terms(url, true), 0, 0),
                USUAL.candidate(new ObjectId(1, 1), terms(url, false), 0, 0),
                USUAL.random(0)))
        .doesNotHaveDuplicates()
        .allMatch(code -> code.matches("[0-9a-zA-Z]{9}"));
  }

  @Property(tries = 300, seed = "1")
  void aCodeHasItsDomainsLengthAndAlphabet(
      @ForAll String url, @ForAll @IntRange(min = 4, max = 16) int length) {
    assertThat(new Codes(length, CodeAlphabet.READABLE).candidate(OWNER, terms(url, false), 0, 0))
        .matches("[23456789bcdfghjkmnpqrstvwxyz]{" + length + "}");
  }

  /** The digest of this one spells "bulk" in some letter case. */
  @Test
  void noCodeIsAWordOfARoute() {
    var shortest = new Codes(4, CodeAlphabet.BASE62);
    assertThat(shortest.candidate(OWNER, terms("https://example.com/703624", false), 0, 0))
        .isEqualToIgnoringCase("0ulk");
  }
}
