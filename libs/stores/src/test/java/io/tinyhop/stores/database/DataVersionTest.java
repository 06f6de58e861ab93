package io.tinyhop.stores.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Indexes;
import io.tinyhop.testing.TestServers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executors;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataVersionTest {
  private final String name = "test-" + UUID.randomUUID();
  private final MongoClient client = MongoClients.create(TestServers.mongodbUrl());
  private final MongoDatabase database = client.getDatabase(name);
  private final Document ada = new Document("_id", "ada");

  @AfterEach
  void close() {
    client.close();
  }

  private void assertMigrated() {
    assertThat(DataVersion.of(database)).isEqualTo(DataVersion.CURRENT);
    assertThat(database.getCollection("accounts_v3").find()).containsExactly(ada);
    for (String old : List.of("accounts", "domains")) {
      assertThatThrownBy(() -> database.getCollection(old).find(new Document("_id", "bob")).first())
          .hasMessageContaining("needs Tinyhop 3.0.0");
      assertThatThrownBy(() -> database.getCollection(old).insertOne(new Document()))
          .isInstanceOf(MongoException.class);
    }
  }

  @Test
  void servicesThatStartTogetherLoseNothingAndShutOutTheOldOnes() {
    database.getCollection("accounts").insertOne(ada);
    database.getCollection("earlyTotals").insertOne(new Document());
    database
        .getCollection("links")
        .createIndex(
            Indexes.compoundIndex(
                Indexes.ascending("owner", "deleted", "usedUp"),
                Indexes.descending("createdAt", "id")));

    try (var services = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int n = 0; n < 7; n++) {
        services.execute(
            () ->
                await()
                    .pollDelay(Duration.ZERO)
                    .atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .untilAsserted(() -> DataVersion.migrate(database)));
      }
    }

    assertMigrated();
    assertThat(database.listCollectionNames()).doesNotContain("earlyTotals");
    assertThat(database.getCollection("links").listIndexes()).hasSize(1);
  }

  @Test
  void aMigrationThatWasKilledAfterAMoveIsFinished() {
    database.getCollection("accounts_v3").insertOne(ada);

    DataVersion.migrate(database);

    assertMigrated();
  }

  @Test
  void neitherOfTwoCollectionsThatHoldSomethingIsDropped() {
    database.getCollection("accounts_v3").insertOne(ada);
    database.getCollection("accounts").insertOne(new Document("_id", "bob"));

    assertThatThrownBy(() -> DataVersion.migrate(database)).isInstanceOf(MongoException.class);

    assertThat(List.of("accounts", "accounts_v3"))
        .allMatch(kept -> database.getCollection(kept).countDocuments() == 1);
  }

  @Test
  void aRestoreLeavesTheDataAtTheVersionOfItsBackup(@TempDir Path folder) throws IOException {
    database.getCollection("accounts").insertOne(ada);
    try (var whole = new Database(TestServers.mongodbUrl(), name)) {
      BackupFile.write(folder.resolve("before"), whole::copyTo);
      DataVersion.migrate(database);
      BackupFile.write(folder.resolve("after"), whole::copyTo);

      whole.replaceWith(sink -> BackupFile.read(folder.resolve("before"), sink));
      assertThat(database.getCollection("accounts").find()).containsExactly(ada);
      DataVersion.migrate(database);
      assertMigrated();

      whole.replaceWith(sink -> BackupFile.read(folder.resolve("before"), sink));
      whole.replaceWith(sink -> BackupFile.read(folder.resolve("after"), sink));
      assertMigrated();
    }
  }

  @Test
  void newerDataIsLeftAsItIs() {
    database
        .getCollection("dataVersion")
        .insertOne(new Document("_id", "tinyhop").append("version", DataVersion.CURRENT + 1));

    assertThatThrownBy(() -> DataVersion.migrate(database))
        .isInstanceOf(DataVersion.NewerDataException.class);

    assertThat(database.listCollectionNames()).containsExactly("dataVersion");
  }
}
