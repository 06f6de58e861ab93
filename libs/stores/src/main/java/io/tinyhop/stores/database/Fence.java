package io.tinyhop.stores.database;

import com.mongodb.MongoException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Facet;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.RenameCollectionOptions;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * Keeps out the releases that look at no data version. Whatever they do starts in one of a few
 * collections: a caller, a domain, a lease or a batch. Those move to new names, and each old name
 * becomes a view that takes no write and fails every read.
 */
final class Fence {
  private static final List<String> MOVED =
      List.of("accounts", "apiKeys", "shares", "domains", "leases", "countedBatches");
  private static final String SUFFIX = "_v3";
  private static final int NAME_TAKEN = 48;

  /**
   * A facet gives a document even of nothing, and MongoDB quotes the text in refusing to make one
   * of it.
   */
  private static final List<Bson> FAILING =
      List.of(
          Aggregates.facet(new Facet("any", Aggregates.limit(1))),
          Aggregates.replaceWith("This data needs Tinyhop 3.0.0 or later"));

  private Fence() {}

  static void raise(MongoDatabase database) {
    for (String name : MOVED) {
      Document found = database.listCollections().filter(Filters.eq("name", name)).first();
      if (found != null && found.getString("type").equals("collection")) {
        move(database, name);
      }
      try {
        database.createView(name, DataVersion.COLLECTION, FAILING);
      } catch (MongoException e) {
        // Another service may be ahead.
        if (e.getCode() != NAME_TAKEN || !isView(database, name)) {
          throw e;
        }
      }
    }
  }

  /** For loading a backup, which may be of any version. */
  static void lower(MongoDatabase database) {
    MOVED.stream()
        .filter(name -> isView(database, name))
        .forEach(name -> database.getCollection(name).drop());
  }

  private static void move(MongoDatabase database, String name) {
    MongoCollection<Document> old = database.getCollection(name);
    MongoCollection<Document> moved = database.getCollection(name + SUFFIX);
    if (old.find().first() == null) {
      old.drop();
    } else {
      // A restore or the sharding job may have left an empty one. One that holds anything stays,
      // and this fails.
      old.renameCollection(
          moved.getNamespace(),
          new RenameCollectionOptions().dropTarget(moved.find().first() == null));
    }
  }

  private static boolean isView(MongoDatabase database, String name) {
    return database
            .listCollections()
            .filter(Filters.and(Filters.eq("name", name), Filters.eq("type", "view")))
            .first()
        != null;
  }
}
