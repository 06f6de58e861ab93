package io.tinyhop.clicklog;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.MongoClientSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bson.RawBsonDocument;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;

/** Opens an S3 object of two parts that release 1.0 wrote, by the index that it kept of them. */
class FirstReleaseArchiveTest {
  private static final Path SAMPLES =
      Path.of(
          System.getProperty("tinyhop.checkout"),
          "tests/system/src/test/resources/releases/1.0/archive");

  @Test
  void eachPartLeadsToItsClicks() throws IOException {
    List<LogLine> clicks = new ArrayList<>();
    for (String document : Files.readAllLines(SAMPLES.resolve("logParts.jsonl"))) {
      LogPart part =
          RawBsonDocument.parse(document)
              .decode(MongoClientSettings.getDefaultCodecRegistry().get(LogPart.class));
      byte[] object =
          Files.readAllBytes(SAMPLES.resolve(Path.of(part.batch().object()).getFileName()));
      int offset = (int) part.batch().offset();

      List<LogLine> lines =
          LineFormat.decode(Arrays.copyOfRange(object, offset, offset + part.bytes()));

      assertThat(lines).extracting(LogLine::time).containsExactly(part.first());
      assertThat(LinkFilter.mayHold(part.links(), new ObjectId(lines.getFirst().link()))).isTrue();
      clicks.addAll(lines);
    }
    assertThat(clicks).extracting(LogLine::code).containsExactly("menu", "last");
    assertThat(clicks)
        .extracting(line -> line.fields().get("referrer"))
        .containsOnly("news.example");
    assertThat(clicks).extracting(line -> line.fields().get("browser")).containsOnly("Firefox");
  }
}
