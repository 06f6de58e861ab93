package io.tinyhop.link.adapters.imports.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.dhatim.fastexcel.HyperLink;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table is read as it was meant, or a question is asked. */
class NoMisreadTest {
  /** The names of a column of codes, of destinations and of titles. */
  private static final List<List<String>> NAMES =
      List.of(
          List.of(
              "Code",
              "Alias",
              "Handle",
              "Kürzel",
              "Slug",
              "Our link",
              "Custom short link",
              "Spalte A"),
          List.of("URL", "Long URL", "Goes to", "Ziel", "destination", "Landing page"),
          List.of("Title", "Headline", "What it is"));

  @Property(tries = 1500, seed = "25")
  void everyRowIsAccountedForAndNoneLeadsElsewhere(@ForAll long seed) throws IOException {
    Statistics.collect(isReadUnasked(new Random(seed)));
    Statistics.coverage(share -> share.check(true).percentage(unasked -> unasked > 35));
  }

  /** Makes a table, answers any question about it, and checks the links. */
  static boolean isReadUnasked(Random random) throws IOException {
    List<Integer> order =
        new ArrayList<>(List.of(0, 1, 2).subList(random.nextInt(2), 2 + random.nextInt(2)));
    Collections.shuffle(order, random);
    String host = any(random, "", "", "bit.ly/", "https://s.example/");
    boolean hasHeader = random.nextInt(4) > 0;
    List<List<String>> table = new ArrayList<>();
    List<String> header =
        order.stream()
            .map(column -> any(random, NAMES.get(column).toArray(String[]::new)))
            .toList();
    if (hasHeader && order.size() > 1 && random.nextInt(4) == 0) {
      table.add(List.of("Links of the spring campaign"));
    }
    if (hasHeader) {
      table.add(header);
    }
    List<String> meant = new ArrayList<>();
    for (int n = 0, count = 1 + random.nextInt(70); n < count; n++) {
      String code = any(random, "xi-", "aa", "Q", "00") + n;
      String url =
          any(random, "https://", "https://", "http://www.", "")
              + "example.com/page/"
              + n
              + any(random, "", "", "?a=1,2", ";v=2", "#top");
      List<String> cells =
          List.of(
              host + code,
              url,
              any(random, "Two words", "Café, open", "One; two", "Say \"hi\"", "Plain"));
      table.add(order.stream().map(cells::get).toList());
      meant.add((order.contains(0) ? code : "") + " " + url);
      if (random.nextInt(20) == 0) {
        table.add(order.stream().map(_ -> "").toList());
      }
    }
    String separator = any(random, "comma", "semicolon", "tab");
    byte[] file =
        random.nextInt(4) == 0
            ? workbook(table, _ -> {})
            : csv(table, Hints.SEPARATORS.get(separator));

    Reading reading = Reading.of(file, Hints.NONE, Map.of());
    boolean isUnasked = reading.questions().isEmpty();
    if (!isUnasked) {
      Map<String, Optional<Column>> answers = new HashMap<>();
      for (int place = 0; place < order.size(); place++) {
        answers.put(
            hasHeader ? header.get(place) : "Column " + (place + 1),
            Optional.of(
                List.of(host.isEmpty() ? Column.CODE : Column.SHORT_URL, Column.URL, Column.TITLE)
                    .get(order.get(place))));
      }
      boolean isList = order.size() == 1;
      reading =
          Reading.of(
              file,
              hints(
                  isList
                      ? Hints.NO_SEPARATOR
                      : reading.asked().contains("separator") ? separator : null,
                  null),
              isList ? Map.of() : answers);
    }

    assertThat(reading.asked()).as("%s", table).isEmpty();
    // A lone word over a list cannot be told from a bad URL, and is rejected as one.
    assertThat(reading.links())
        .as("%s", table)
        .filteredOn(link -> link.contains(".") || order.size() > 1)
        .isEqualTo(meant);
    return isUnasked;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Handle,Goes to,Headline>a1,example.com/a,One>a2,https://example.com/b,Two | a1 example.com/a>a2 https://example.com/b
      bit.ly/aa1,https://example.com/1                                         | aa1 https://example.com/1
      Custom short link,Long URL>bit.ly/aa1,https://example.com/1              | aa1 https://example.com/1
      code,url,title>a,https://example.com/a,One>Total,,>b,https://exam        | a https://example.com/a
      """)
  void ordinaryFiles(String file, String links) throws IOException {
    Reading reading = Reading.of(file.replace('>', '\n'));

    assertThat(reading.asked()).isEmpty();
    assertThat(reading.links()).containsExactly(links.split(">"));
  }

  @Test
  void aLineWithNoHeaderAndNoSchemeIsThreeColumns() throws IOException {
    Reading reading = Reading.of("xi-2,example.com/i/2,Two\n");

    assertThat(reading.asked()).containsExactly("column.Column 1");
    assertThat(reading.rows().getFirst().get(Column.URL)).contains("example.com/i/2");
  }

  @Test
  void semicolonsSeparateTags() throws IOException {
    Row row = Reading.of("url,tags\nhttps://example.com/,north;south\n").rows().getFirst();

    assertThat(Reading.cellsOf(row).list(Column.TAGS)).containsExactly("north", "south");
  }

  @Test
  void aCellMeansItsTargetAndKeepsItsZerosAndAHiddenRowIsAskedAbout() throws IOException {
    byte[] file =
        workbook(
            List.of(List.of("code", "url"), List.of(), List.of("b", "https://example.com/b")),
            sheet -> {
              sheet.value(1, 0, 7);
              sheet.style(1, 0).format("000").set();
              sheet.hyperlink(1, 1, HyperLink.external("https://example.com/menu", "Our menu"));
              sheet.hideRow(2);
            });

    assertThat(Reading.of(file, Hints.NONE, Map.of()).asked()).containsExactly("hiddenRows");
    assertThat(Reading.of(file, hints(null, true), Map.of()).links())
        .containsExactly("007 https://example.com/menu", "b https://example.com/b");
    assertThat(Reading.of(file, hints(null, false), Map.of()).rows())
        .map(Row::kind)
        .containsExactly(Row.Kind.LINK, Row.Kind.SKIPPED);
  }

  private static Hints hints(String separator, Boolean takesHiddenRows) {
    return new Hints(
        UTF_8,
        Optional.ofNullable(separator),
        Optional.empty(),
        Optional.empty(),
        Optional.ofNullable(takesHiddenRows),
        Optional.empty());
  }

  private static String any(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static byte[] csv(List<List<String>> table, char separator) throws IOException {
    var file = new ByteArrayOutputStream();
    try (CsvWriter csv = CsvWriter.builder().fieldSeparator(separator).build(file)) {
      table.forEach(csv::writeRecord);
    }
    return file.toByteArray();
  }

  private static byte[] workbook(List<List<String>> table, Consumer<Worksheet> more)
      throws IOException {
    var file = new ByteArrayOutputStream();
    try (var book = new org.dhatim.fastexcel.Workbook(file, "Test", null)) {
      Worksheet sheet = book.newWorksheet("Links");
      for (int row = 0; row < table.size(); row++) {
        for (int column = 0; column < table.get(row).size(); column++) {
          sheet.value(row, column, table.get(row).get(column));
        }
      }
      more.accept(sheet);
    }
    return file.toByteArray();
  }
}
