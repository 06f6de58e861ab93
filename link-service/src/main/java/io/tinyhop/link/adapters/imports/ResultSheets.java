package io.tinyhop.link.adapters.imports;

import com.google.common.base.CharMatcher;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Indexes;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.stores.IndexedStore;
import io.tinyhop.stores.PerOwnerStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;

/**
 * Each import's rows as its user wrote them, with what became of each. The first row is the header.
 */
@ApplicationScoped
public class ResultSheets implements IndexedStore<ResultSheets.Part, String>, PerOwnerStore {
  /** A batch of rows. */
  @MongoEntity(collection = "importResults")
  public record Part(@BsonId String key, ObjectId owner, String csv, Instant savedAt) {}

  @Override
  public List<IndexModel> indexes() {
    return List.of(
        IndexedStore.removing("savedAt", ImportReports.KEPT_FOR),
        new IndexModel(Indexes.ascending("owner")));
  }

  /** Cells past the last column join it, so that the columns which are added stay in line. */
  static List<String> fitted(List<String> cells, int width) {
    List<String> fitted = new ArrayList<>(cells.subList(0, Math.min(cells.size(), width)));
    fitted.addAll(Collections.nCopies(width - fitted.size(), ""));
    if (cells.size() > width && width > 0) {
      String rest = String.join(",", cells.subList(width - 1, cells.size()));
      fitted.set(width - 1, CharMatcher.is(',').trimTrailingFrom(rest));
    }
    return fitted;
  }

  /** Safe to repeat. */
  Part save(ObjectId importId, ObjectId owner, int number, List<List<String>> rows) {
    var text = new StringWriter();
    try (CsvWriter csv = CsvWriter.builder().build(text)) {
      rows.forEach(csv::writeRecord);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    var part = new Part(keyOf(importId, number), owner, text.toString(), Instant.now());
    persistOrUpdate(part);
    return part;
  }

  boolean has(ObjectId importId) {
    return findById(keyOf(importId, 0)) != null;
  }

  /** A part at a time. */
  void forEachRow(ObjectId importId, Consumer<List<String>> visitor) {
    Part part;
    for (int number = 0; (part = findById(keyOf(importId, number))) != null; number++) {
      CsvReader.builder().ofCsvRecord(part.csv()).forEach(row -> visitor.accept(row.getFields()));
    }
  }

  @Override
  public void removeAllOf(ObjectId owner) {
    mongoCollection().withTimeout(1, TimeUnit.MINUTES).deleteMany(Filters.eq("owner", owner));
  }

  private static String keyOf(ObjectId importId, int number) {
    return importId.toHexString() + ":" + number;
  }
}
