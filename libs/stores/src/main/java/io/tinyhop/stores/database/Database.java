package io.tinyhop.stores.database;

import com.mongodb.ClientSessionOptions;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertManyOptions;
import com.mongodb.client.model.Updates;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.bson.RawBsonDocument;

/** Tinyhop's database as plain documents, whatever collections it has. */
public final class Database implements AutoCloseable {
  private static final int BYTES_TO_AN_INSERT = 4 << 20;

  private final MongoClient client;
  private final MongoDatabase database;

  public Database(String url, String name) {
    try {
      client = MongoClients.create(url);
    } catch (IllegalArgumentException _) {
      // The cause could print the password.
      throw new IllegalArgumentException("TINYHOP_MONGODB_URL is not a MongoDB connection string.");
    }
    database = client.getDatabase(name).withWriteConcern(WriteConcern.MAJORITY);
  }

  public boolean isEmpty() {
    return names().stream()
        .map(name -> collection(name).withReadPreference(ReadPreference.primary()))
        .allMatch(collection -> collection.find().first() == null);
  }

  /** Copies every collection as it was at one instant, while writes go on. */
  public void copyTo(BackupFile.Sink sink) throws IOException {
    try (var snapshot =
        client.startSession(ClientSessionOptions.builder().snapshot(true).build())) {
      // The first read fixes the instant. Listing after it misses no collection made before it.
      collection("links").find(snapshot).first();
      for (String name : names()) {
        sink.collection(name);
        try (var documents = collection(name).find(snapshot).cursor()) {
          while (documents.hasNext()) {
            sink.document(documents.next());
          }
        }
      }
    }
  }

  /** Collections are emptied and not dropped, so that they keep their indexes and shard keys. */
  public void replaceWith(BackupFile.Source source) throws IOException {
    names().forEach(name -> collection(name).deleteMany(Filters.empty()));
    Fence.lower(database);
    var loader = new Loader();
    source.copyTo(loader);
    loader.flush();
    if (DataVersion.of(database) >= 3) {
      Fence.raise(database);
    }
    // In MongoDB's record of changes, every restored link looks newly made.
    collection("webhooks").updateMany(Filters.empty(), Updates.currentDate("resumedAt"));
  }

  @Override
  public void close() {
    client.close();
  }

  private List<String> names() {
    return database
        .listCollectionNames()
        .filter(Filters.eq("type", "collection"))
        .into(new ArrayList<>())
        .stream()
        .filter(name -> !name.startsWith("system."))
        .sorted()
        .toList();
  }

  private MongoCollection<RawBsonDocument> collection(String name) {
    return database.getCollection(name, RawBsonDocument.class);
  }

  private final class Loader implements BackupFile.Sink {
    private final List<RawBsonDocument> waiting = new ArrayList<>();
    private String target = "";
    private int bytes;

    @Override
    public void collection(String name) {
      flush();
      target = name;
    }

    @Override
    public void document(RawBsonDocument document) {
      waiting.add(document);
      bytes += document.getByteBuffer().remaining();
      if (bytes >= BYTES_TO_AN_INSERT) {
        flush();
      }
    }

    void flush() {
      if (!waiting.isEmpty()) {
        Database.this
            .collection(target)
            .insertMany(waiting, new InsertManyOptions().ordered(false));
      }
      waiting.clear();
      bytes = 0;
    }
  }
}
