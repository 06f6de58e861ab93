package io.tinyhop.link.parts.search.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.MongoClientSettings;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.SearchWords;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.bson.RawBsonDocument;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Opens a segment of the search index that release 1.0 wrote. */
class FirstReleaseIndexTest {
  private static final Path SAMPLES =
      Checkout.root().resolve("tests/system/src/test/resources/releases/1.0/search");

  private Segment segment;
  private Map<String, byte[]> pages;

  @BeforeEach
  void readTheSample() throws IOException {
    segment = decode(Files.readString(SAMPLES.resolve("searchSegments.jsonl")), Segment.class);
    try (var in =
        new GZIPInputStream(Files.newInputStream(SAMPLES.resolve("searchPages.jsonl.gz")))) {
      pages =
          new String(in.readAllBytes(), UTF_8)
              .lines()
              .map(line -> decode(line, IndexPages.Page.class))
              .collect(Collectors.toMap(IndexPages.Page::key, page -> page.content().getData()));
    }
  }

  @Test
  void rareAndCommonWordsLeadToTheirLinks() {
    assertThat(keysWith(SearchWords.prefixesIn("men").getFirst()))
        .containsExactly(LinkKeys.of("menu"));
    assertThat(keysWith(SearchWords.prefixesIn("n123").getFirst()))
        .hasSize(10)
        .allMatch(key -> key.startsWith(LinkKeys.of("n123")));
    assertThat(keysWith(SearchWords.prefixesIn("example").getFirst()))
        .hasSize(segment.rows())
        .hasSizeGreaterThan(2048)
        .doesNotHaveDuplicates();
  }

  private List<String> keysWith(SearchWords.Range range) {
    BitSet rows = new BitSet();
    for (String page : segment.wordPagesFor(range)) {
      WordPage.collect(ByteBuffer.wrap(pages.get(page)), range, rows);
    }
    List<String> keys = new ArrayList<>();
    for (int page = 0; page < segment.newestRows().size(); page++) {
      RowPage.visit(
          ByteBuffer.wrap(pages.get(Segment.rowPageKey(segment.build(), page))),
          rows.get(page * RowPage.ROWS, (page + 1) * RowPage.ROWS),
          entry -> keys.add(entry.key()));
    }
    return keys;
  }

  private static <T> T decode(String document, Class<T> type) {
    return RawBsonDocument.parse(document)
        .decode(MongoClientSettings.getDefaultCodecRegistry().get(type));
  }
}
