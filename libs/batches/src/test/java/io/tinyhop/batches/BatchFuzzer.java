package io.tinyhop.batches;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.zip.DeflaterOutputStream;

/** A batch is refused, or else survives being written again. */
public final class BatchFuzzer {
  private BatchFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    // Compressed here, or the checksum would stop every change to the input.
    var wrapped = new ByteArrayOutputStream();
    wrapped.write(1);
    try (var zlib = new DeflaterOutputStream(wrapped)) {
      zlib.write(input);
    }
    for (byte[] bytes : List.of(input, wrapped.toByteArray())) {
      ClickBatch batch;
      try {
        batch = BatchFormat.decode(bytes);
      } catch (IOException refused) {
        continue;
      }
      if (!BatchFormat.decode(BatchFormat.encode(batch)).equals(batch)) {
        throw new AssertionError(batch);
      }
    }
  }
}
