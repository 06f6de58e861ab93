package io.tinyhop.link.parts.addresses;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BaseUrlConverterTest {
  @ParameterizedTest
  @ValueSource(strings = {"https://hop.example", "HTTP://localhost:8080/", "http://[::1]:80"})
  void anOriginIsTaken(String url) {
    assertThat(new BaseUrlConverter().convert(url)).hasToString(url);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://hop.example/s",
        "https://hop.example/s/",
        "https://hop.example?a",
        "https://hop.example/#a",
        "https://me@hop.example",
        "hop.example",
        "ftp://hop.example"
      })
  void anythingMoreOrLessIsRefused(String url) {
    assertThatThrownBy(() -> new BaseUrlConverter().convert(url))
        .hasMessageStartingWith("TINYHOP_BASE_URL must be");
  }
}
