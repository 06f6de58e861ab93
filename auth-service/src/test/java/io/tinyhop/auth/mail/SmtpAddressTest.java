package io.tinyhop.auth.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SmtpAddressTest {
  @ParameterizedTest
  @CsvSource({
    "smtp://localhost:25, 25, false, OPTIONAL, true",
    "smtp://me:secret@127.0.0.1, 587, false, OPTIONAL, true",
    "smtp://relay.example, 587, false, OPTIONAL, true",
    "smtp://me:secret@mail.example, 587, false, REQUIRED, false",
    "smtps://me:secret@mail.example, 465, true, OPTIONAL, false"
  })
  void aPasswordLeavesTheMachineOnlyForAServerThatProvesItsName(
      String url, String port, String tls, String startTls, String trustsAll) {
    assertThat(SmtpAddress.partsOf(url))
        .containsAllEntriesOf(
            Map.of("port", port, "tls", tls, "start-tls", startTls, "trust-all", trustsAll));
  }

  @Property(tries = 200, seed = "1")
  void anyEncodedPasswordComesOutAsItWentIn(
      @ForAll @Chars({'a', '+', ' ', '%', '@', ':', '/', '$', '#', 'é'}) String password) {
    String url =
        "smtp://me:" + URLEncoder.encode(password, UTF_8).replace("+", "%20") + "@mail.example";

    assertThat(SmtpAddress.partsOf(url))
        .containsEntry("password", password)
        .containsEntry("host", "mail.example");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "mail.example:25",
        "https://mail.example",
        "smtp://me:p@ss@mail.example",
        "smtp://a b"
      })
  void anythingElseIsNoServer(String text) {
    assertThat(SmtpAddress.partsOf(text)).isEmpty();
  }
}
