package io.tinyhop.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClients;
import org.bson.Document;
import org.junit.jupiter.api.Test;

class TestServersTest {
  @Test
  void mongodbCommitsTransactions() {
    try (var client = MongoClients.create(TestServers.mongodbUrl());
        var session = client.startSession()) {
      var things = client.getDatabase("test").getCollection("things");
      session.withTransaction(() -> things.insertOne(session, new Document()));
      assertThat(things.countDocuments()).isOne();
    }
  }

  @Test
  void everyTestOfAJvmGetsTheSameServer() {
    String first = TestServers.redisUrl();
    assertThat(TestServers.redisUrl()).isEqualTo(first);
  }
}
