package io.tinyhop.identity;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class PasswordsTest {
  private static final Passwords PASSWORDS = new Passwords();

  @Property(tries = 5, seed = "1")
  void everyCharacterOfALongPasswordCounts(@ForAll("longPasswords") String password) {
    String hash = PASSWORDS.hash(password + "a");
    assertThat(hash).startsWith("$argon2id$");
    assertThat(PASSWORDS.matches(password + "a", hash)).isTrue();
    assertThat(PASSWORDS.matches(password + "b", hash)).isFalse();
  }

  @Provide
  Arbitrary<String> longPasswords() {
    return Arbitraries.strings().withChars("aZ9 \0é价").ofMinLength(73).ofMaxLength(1023);
  }

  @Test
  void anAccentMatchesHoweverItWasTyped() {
    assertThat(PASSWORDS.matches("cafe\u0301 au lait", PASSWORDS.hash("café au lait"))).isTrue();
  }

  @Test
  void nothingMatchesAMissingHash() {
    assertThat(PASSWORDS.matches("", null)).isFalse();
  }
}
