package io.tinyhop.link.adapters.imports.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.tinyhop.link.adapters.formats.spreadsheet.Formulas;
import io.tinyhop.link.adapters.imports.cells.Cells;
import io.tinyhop.link.adapters.imports.cells.DateOrder;
import java.io.IOException;
import java.io.StringWriter;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import net.jqwik.api.*;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowsTest {
  private static List<Row> rowsOf(String file) throws IOException {
    return Reading.of(file).rows();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "url,title\nhttps://a.example/1,One\n",
        "\uFEFFLONG URL;Title\r\n;\r\nhttps://a.example/1;One\r\n",
        "My links, March\r\rDestination_URL\tTITLE\rhttps://a.example/1\tOne",
        "sep=;\nURLs\n Title ; Link \nOne ; https://a.example/1 \n",
        "Seite,Title\nhttps://a.example/1,One\n",
        "{\"url\":\"https://a.example/1\",\"title\":\"One\"}\n\n",
        "[{\"data\":[{\"target\":\"https://a.example/1\",\"description\":\"One\"}]},{\"data\":[]}]"
      })
  void theSameRowInAnyDress(String file) throws IOException {
    assertThat(Reading.of(file).of(Row.Kind.LINK))
        .map(Row::cells)
        .containsExactly(Map.of(Column.URL, "https://a.example/1", Column.TITLE, "One"));
  }

  @Test
  void shlinksTagsKeepTheirCommasUnderAnyHeaderCase() throws IOException {
    var cells =
        new Cells(
            rowsOf(
                    "SHORT URL,LONG URL,TAGS,VISITS\ns.example/a,https://a.example/,\"a,b|\u00a0c\",1.234E+03\n")
                .getFirst(),
            DateOrder.DMY,
            ZoneOffset.UTC);
    assertThat(cells.list(Column.TAGS)).containsExactly("a,b", "c");
    assertThat(cells.count(Column.CLICKS)).contains(1234L);
  }

  @Test
  void aListKeepsTheSeparatorsInItsUrls() throws IOException {
    assertThat(
            rowsOf("https://a.example/@1,2;3\n\nhttps://a.example/2\n\"https://a.example/3,4\"\n"))
        .map(row -> row.number() + " " + row.cells().get(Column.URL))
        .containsExactly(
            "1 https://a.example/@1,2;3", "3 https://a.example/2", "4 https://a.example/3,4");
  }

  @Test
  void rowsThatCannotBeSplitSayWhy() throws IOException {
    assertThat(
            rowsOf(
                "url,title,private\nhttps://a.example/1,a,b,true\nhttps://a.example/2,cut\nhttps://a.example/3,\"open,true\nhttps://a.example/4,x,true\n"))
        .map(Row::reason)
        .satisfiesExactly(
            fault -> assertThat(fault).contains("4 cells"),
            fault -> assertThat(fault).contains("ends before"),
            fault -> assertThat(fault).contains("quote"),
            fault -> assertThat(fault).contains("read as part of row 4"));
    assertThat(rowsOf("{\"url\":\"a\"}\n{\"url\n{\"url\":\"b\"}"))
        .map(row -> row.kind() == Row.Kind.FAULTY)
        .containsExactly(false, true, false);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "url,title\nhttps://a.example/,\"",
        "[{\"url\":\"",
        "<?xml version=\"1.0\"?><redirection a=\"",
        "https://a.example/"
      })
  void anEndlessRowIsRefused(String start) {
    assertThatThrownBy(() -> rowsOf(start + "a".repeat(2_000_000)))
        .isInstanceOf(UnreadableFileException.class)
        .hasMessageContaining("million");
  }

  @Test
  void codesWithNoHeaderAreKeptOrAskedAbout() throws IOException {
    assertThat(
            rowsOf("abc,https://a.example/,A,46082.5,192.0.2.1,7,\n").getFirst().get(Column.CODE))
        .contains("abc");
    assertThat(Reading.of("abc,https://a.example/\n").asked()).containsExactly("column.Column 1");
  }

  @Test
  void twoUnnamedColumnsOfUrlsAreNotGuessedAt() throws IOException {
    Reading reading =
        Reading.of(
            "Our link,Goes to,What it is,Campaign\nhttps://s.example/a,https://b.example/long/path,One,Spring\n");

    assertThat(reading.asked()).containsExactly("column.Our link", "column.Goes to");
    assertThat(reading.questions())
        .map(question -> question.choices().getFirst())
        .containsExactly("shortUrl", "url");
  }

  @Property(tries = 300, seed = "6")
  void anyTitleComesBackUnderAnySeparator(
      @ForAll("titles") String title, @ForAll("separators") char separator) throws IOException {
    var file = new StringWriter();
    try (CsvWriter csv = CsvWriter.builder().fieldSeparator(separator).build(file)) {
      csv.writeRecord("title", "url").writeRecord(Formulas.disarmed(title), "https://a.example/");
    }
    assertThat(rowsOf(file.toString()))
        .map(row -> row.get(Column.TITLE).orElse(""))
        .containsExactly(title);
  }

  @Provide
  Arbitrary<String> titles() {
    return Arbitraries.strings()
        .withChars("ab é,;\t\"'=+-@\r\n|")
        .ofMaxLength(12)
        .map(String::strip);
  }

  @Provide
  Arbitrary<Character> separators() {
    return Arbitraries.of(',', ';', '\t');
  }
}
