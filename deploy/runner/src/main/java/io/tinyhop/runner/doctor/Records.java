package io.tinyhop.runner.doctor;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import io.tinyhop.runner.Stack;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.bson.Document;

/** What the services have noted in MongoDB about themselves. */
record Records(List<String> domains, List<Document> certificates, List<Document> backupRuns) {

  static Records of(Stack stack) {
    MongoClientSettings settings =
        MongoClientSettings.builder()
            .applyConnectionString(new ConnectionString(stack.setting("TINYHOP_MONGODB_URL", "")))
            .timeout(5, TimeUnit.SECONDS)
            .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(5, TimeUnit.SECONDS))
            .build();
    try (MongoClient client = MongoClients.create(settings)) {
      MongoDatabase database =
          client.getDatabase(stack.setting("TINYHOP_MONGODB_DATABASE", "tinyhop"));
      return new Records(
          database
              .getCollection("domains_v3")
              .distinct("_id", Filters.ne("_id", "_"), String.class)
              .into(new ArrayList<>()),
          database
              .getCollection("certificates")
              .find()
              .projection(Projections.exclude("issued.key", "issued.chain"))
              .into(new ArrayList<>()),
          database.getCollection("backupRuns").find().into(new ArrayList<>()));
    }
  }
}
