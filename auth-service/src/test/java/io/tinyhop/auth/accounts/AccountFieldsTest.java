package io.tinyhop.auth.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccountFieldsTest {
  @ParameterizedTest
  @ValueSource(strings = {"ada", " ada ", "ada@example.org", "東京", "..."})
  void aUsernameMayBeInAnyScript(String username) {
    assertThat(username).matches(AccountFields.USERNAME);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", ".", " .. ", "a/b", "a b", "a\0b", "a\u200bb"})
  void aUsernameMustBeOneVisibleSegmentOfAPath(String username) {
    assertThat(username).doesNotMatch(AccountFields.USERNAME);
  }

  @ParameterizedTest
  @CsvSource({"7, false", "8, true", "1024, true", "1025, false"})
  void aPasswordIsMeasuredInCharacters(int length, boolean isTaken) {
    assertThat("🔑".repeat(length).matches(AccountFields.PASSWORD)).isEqualTo(isTaken);
  }
}
