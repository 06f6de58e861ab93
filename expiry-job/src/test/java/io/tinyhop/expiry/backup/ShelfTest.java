package io.tinyhop.expiry.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tinyhop.clicklog.S3Access;
import io.tinyhop.stores.database.BackupFile;
import io.tinyhop.testing.SeaweedFs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.S3Client;

@Tag("slow")
class ShelfTest {

  @Test
  void aBucketKeepsListsAndRemovesBackups(@TempDir Path folder) throws IOException {
    try (var store = new SeaweedFs(folder.resolve("s3"))) {
      store.launch();
      Map<String, String> settings = store.settings();
      S3Client s3 =
          S3Access.connect(
              new S3(
                  Optional.empty(),
                  Optional.of(URI.create(settings.get("TINYHOP_S3_ENDPOINT"))),
                  "us-east-1",
                  Optional.of(settings.get("TINYHOP_S3_ACCESS_KEY")),
                  Optional.of(settings.get("TINYHOP_S3_SECRET_KEY"))));
      Shelf shelf = BucketShelf.at("s3://copies/daily/", s3);

      await()
          .atMost(Duration.ofSeconds(90))
          .ignoreExceptions()
          .untilAsserted(() -> shelf.put("one", sink -> sink.collection("links")));
      shelf.put("two", sink -> sink.collection("links"));
      BucketShelf.at("s3://copies", s3).put("outside", sink -> sink.collection("links"));
      shelf.remove("one");

      assertThat(shelf.names()).containsExactly("two");
      s3.getObject(request -> request.bucket("copies").key("daily/two"), folder.resolve("two"));
      BackupFile.check(folder.resolve("two"));
    }
  }

  @Test
  void bothDialectsOfCronGiveTheSameTimeAndNonsenseIsRefused() {
    Instant noon = Instant.parse("2030-01-31T12:00:00Z");
    assertThat(Timetable.of("0 2 * * *").after(noon))
        .isEqualTo(Timetable.of("0 0 2 * * ?").after(noon))
        .isEqualTo("2030-02-01T02:00:00Z");
    for (String text : List.of("daily", "61 * * * *", "0 0 2 1 1 ? 2001")) {
      assertThatThrownBy(() -> Timetable.of(text)).hasMessageContaining("TINYHOP_BACKUP_SCHEDULE");
    }
  }

  private record S3(
      Optional<String> bucket,
      Optional<URI> endpoint,
      String region,
      Optional<String> accessKey,
      Optional<String> secretKey)
      implements S3Access.Settings {}
}
