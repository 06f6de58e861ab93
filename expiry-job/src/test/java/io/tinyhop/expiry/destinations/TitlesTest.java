package io.tinyhop.expiry.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.outbound.Outbound;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TitlesTest {
  private static Optional<String> titleOf(String type, byte[] page) throws IOException {
    return Titles.of(new Outbound.Reply(200, type, new ByteArrayInputStream(page), Duration.ZERO));
  }

  @ParameterizedTest
  @CsvSource({
    "ISO-8859-1, windows-1252, “Sale” – 5 €",
    "us-ascii, windows-1252, Café",
    "Shift_JIS, windows-31j, ①髙島屋",
    "gb2312, GBK, 朱镕基",
    "euc-kr, x-windows-949, 똠방",
    "iso-8859-9, windows-1254, “Dağ”",
    "nonsense, UTF-8, Café"
  })
  void aLabelMeansWhatItDoesToABrowserWhereverItStands(String label, String meant, String title)
      throws IOException {
    Charset charset = Charset.forName(meant);
    String element = "<title>" + title + "</title>";
    String meta = "<meta charset=" + label + ">";
    String pragma = "<meta http-equiv=Content-Type content='text/html; charset=" + label + "'>";
    assertThat(titleOf("text/html; charset=\"" + label + "\"", element.getBytes(charset)))
        .contains(title);
    for (String page :
        List.of(meta + element, element + meta, pragma + element, element + pragma + "<p>Text")) {
      assertThat(titleOf("text/html", page.getBytes(charset))).as(page).contains(title);
    }
  }

  @Test
  void aByteOrderMarkOutranksTheHeaderAndTheHeaderThePage() throws IOException {
    assertThat(titleOf("text/html; charset=latin1", "\ufeff<title>é</title>".getBytes(UTF_8)))
        .contains("é");
    assertThat(
            titleOf(
                "text/html; charset=utf-8",
                "<meta charset=latin1><title>é</title>".getBytes(UTF_8)))
        .contains("é");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<noscript><img src=x></noscript>",
        "<!-- <title>No</title> -->",
        "<script>'<title>No</title>'</script>",
        "<svg><title>No</title></svg>",
        "<meta charset=iso-2022-kr-no>"
      })
  void onlyThePagesOwnTitleCounts(String before) throws IOException {
    assertThat(
            titleOf(
                "text/html",
                (before + "<title>\n a &amp;\t<b> </title><title>No</title>").getBytes(UTF_8)))
        .contains("a & <b>");
  }

  @ParameterizedTest
  @CsvSource({"'<meta', ' a', 100000, 400000", "<p, '><br', 4000, 6000"})
  void aPageIsGivenUpBeforeItsMarkupFillsTheMemory(
      String start, String piece, int some, int tooMany) throws IOException {
    String end = "><title>Late</title>";
    assertThat(titleOf("text/html", (start + piece.repeat(some) + end).getBytes(UTF_8)))
        .contains("Late");
    assertThat(titleOf("text/html", (start + piece.repeat(tooMany) + end).getBytes(UTF_8)))
        .isEmpty();
  }

  @Test
  void noTangleOfMarkupIsAFault() throws IOException {
    List<String> pieces =
        List.of(
            "<title>",
            "</title>",
            "<svg>",
            "</svg>",
            "<meta charset=",
            "utf-16",
            "sjis",
            "macintosh",
            "iso-8859-10",
            "replacement",
            ">",
            "<",
            "</",
            "<!",
            "<?xml ",
            "encoding='",
            "'",
            "&#",
            "x110000;",
            "<table>",
            "<b>",
            "</p>",
            "<select>",
            "<template>",
            "<frameset>",
            "<body>",
            "é",
            "\0",
            " ");
    var random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      String page =
          random.ints(12, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
      assertThat(titleOf("text/html", page.getBytes(UTF_8)).orElse(""))
          .as(page)
          .doesNotContain("\0");
    }
  }
}
