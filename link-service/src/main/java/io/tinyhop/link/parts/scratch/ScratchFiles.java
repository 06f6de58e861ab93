package io.tinyhop.link.parts.scratch;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Files that have no name once they are open, so that even a killed process leaves none. */
public final class ScratchFiles {
  private ScratchFiles() {}

  public static FileChannel open() throws IOException {
    return FileChannel.open(
        Files.createTempFile("tinyhop-import", ""),
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }
}
