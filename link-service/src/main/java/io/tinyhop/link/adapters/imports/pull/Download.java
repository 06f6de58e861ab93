package io.tinyhop.link.adapters.imports.pull;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.link.adapters.imports.read.UnreadableFileException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.apache.commons.compress.utils.BoundedSeekableByteChannelInputStream;

/**
 * The JSON Lines that a pull fills.
 *
 * @param stopIfEnded throws once the import is no longer wanted
 */
public record Download(
    FileChannel file, IntConsumer counter, Consumer<String> remarks, Runnable stopIfEnded) {
  private static final long MOST_BYTES = 1L << 30;

  void add(List<? extends JsonNode> items) throws IOException {
    ByteBuffer lines =
        UTF_8.encode(items.stream().map(item -> item + "\n").collect(Collectors.joining()));
    if (file.size() + lines.remaining() > MOST_BYTES) {
      throw new UnreadableFileException(
          0,
          "The server has more than 1 GB of links and visits. Export them, and import the files in parts.");
    }
    while (lines.hasRemaining()) {
      file.write(lines, file.size());
    }
    counter.accept(items.size());
  }

  /** What it holds now. More may be added meanwhile. */
  BufferedReader linesSoFar() throws IOException {
    return new BufferedReader(
        new InputStreamReader(
            new BoundedSeekableByteChannelInputStream(0, file.size(), file), UTF_8));
  }
}
