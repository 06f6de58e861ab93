package io.tinyhop.stores.database;

import com.mongodb.MongoException;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import java.util.List;
import org.bson.Document;

/**
 * The form of what MongoDB holds, as one number. A release that changes the form raises it and adds
 * a migration here. Every service runs the migrations at once, and any may be killed, so each step
 * must be safe to repeat.
 */
public final class DataVersion {
  public static final int CURRENT = 3;

  static final String COLLECTION = "dataVersion";

  /** Of data that names none. */
  private static final int UNNAMED = 2;

  private static final String ID = "tinyhop";
  private static final int NO_SUCH_INDEX = 27;

  /** The data was written by a later release. */
  public static final class NewerDataException extends RuntimeException {
    NewerDataException(int found) {
      super(
          "The database has data version %d, and this Tinyhop reads up to %d. Run the release that wrote it, or restore a backup from before the upgrade."
              .formatted(found, CURRENT));
    }
  }

  private DataVersion() {}

  /** Throws when it is above {@link #CURRENT}. */
  public static int of(MongoDatabase database) {
    Document stored = database.getCollection(COLLECTION).find(Filters.eq(ID)).first();
    int version = stored == null ? UNNAMED : stored.get("version", Number.class).intValue();
    if (version > CURRENT) {
      throw new NewerDataException(version);
    }
    return version;
  }

  public static void migrate(MongoDatabase database) {
    if (of(database) < 3) {
      Fence.raise(database);
      dropWhatVersion3DoesWithout(database);
      database
          .getCollection(COLLECTION)
          .updateOne(Filters.eq(ID), Updates.max("version", 3), new UpdateOptions().upsert(true));
    }
  }

  private static void dropWhatVersion3DoesWithout(MongoDatabase database) {
    List.of("earlyTotals", "openWindows").forEach(name -> database.getCollection(name).drop());
    try {
      database.getCollection("links").dropIndex("owner_1_deleted_1_usedUp_1_createdAt_-1_id_-1");
    } catch (MongoException e) {
      if (e.getCode() != NO_SUCH_INDEX) {
        throw e;
      }
    }
  }
}
