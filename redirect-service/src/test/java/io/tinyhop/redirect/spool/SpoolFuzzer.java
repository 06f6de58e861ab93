package io.tinyhop.redirect.spool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Whatever its files hold, a spool opens, drains, and delivers what is added next. */
public final class SpoolFuzzer {
  private static final int CURSOR_BYTES = 20;

  private SpoolFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    Path folder = Files.createTempDirectory("spool-fuzz");
    Files.write(
        folder.resolve("cursor"), Arrays.copyOf(input, Math.min(input.length, CURSOR_BYTES)));
    Files.write(folder.resolve("0000000000000000001" + Segment.SUFFIX), input);
    try (Spool spool = Spool.tryOpen(folder, 1 << 20, _ -> {}).orElseThrow()) {
      spool.append(new Parcel(0, 1, input));
      byte[] last = null;
      for (List<Parcel> parcels = spool.peek(10); !parcels.isEmpty(); parcels = spool.peek(10)) {
        last = parcels.getLast().body();
        spool.confirm();
      }
      if (!Arrays.equals(last, input)) {
        throw new AssertionError("The new batch was lost");
      }
    }
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }
}
