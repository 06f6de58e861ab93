package io.tinyhop.link.adapters.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.client.model.IndexModel;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.tinyhop.link.adapters.formats.spreadsheet.Formulas;
import io.tinyhop.link.adapters.formats.spreadsheet.Spreadsheets;
import io.tinyhop.stores.IndexedStore;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;

/**
 * The rejected rows of imports that have ended, apart from the reports, which are written every
 * second.
 */
@ApplicationScoped
public class RejectedSheets implements IndexedStore<RejectedSheets.Sheet, ObjectId> {
  /** The CSV of one import's rejected rows. */
  @MongoEntity(collection = "rejectedRows")
  public record Sheet(@BsonId ObjectId importId, String csv, Instant savedAt) {}

  @Override
  public List<IndexModel> indexes() {
    return List.of(IndexedStore.removing("savedAt", ImportReports.KEPT_FOR));
  }

  Sheet save(ObjectId importId, List<List<String>> lines) {
    var bytes = new ByteArrayOutputStream();
    try (CsvWriter csv = Spreadsheets.writerOn(bytes)) {
      lines.forEach(line -> csv.writeRecord(line.stream().map(Formulas::disarmed).toList()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    var sheet = new Sheet(importId, bytes.toString(UTF_8), Instant.now());
    persistOrUpdate(sheet);
    return sheet;
  }
}
