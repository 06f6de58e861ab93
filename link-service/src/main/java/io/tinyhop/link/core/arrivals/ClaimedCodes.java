package io.tinyhop.link.core.arrivals;

import io.tinyhop.link.parts.addresses.Codes;
import io.tinyhop.link.parts.scratch.ScratchFiles;
import io.tinyhop.stores.Digests;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The codes that earlier rows took, which MongoDB cannot tell a dry run. A hash table on disk. */
final class ClaimedCodes implements AutoCloseable {
  /** What became of a claim. */
  enum Claim {
    FIRST,
    REPEATED,
    CONTESTED
  }

  private final Arena arena = Arena.ofShared();
  private final MemorySegment table;
  private final long slots;

  ClaimedCodes(long mostCodes) throws IOException {
    // A draft that loses a race for its code has claimed that one too.
    slots = Codes.CANDIDATES * mostCodes + 1;
    try (FileChannel file = ScratchFiles.open()) {
      table = file.map(FileChannel.MapMode.READ_WRITE, 0, slots * 2 * Long.BYTES, arena);
    }
  }

  Claim claim(String key, String url) {
    long keyHash = hashOf(key);
    long urlHash = hashOf(url);
    for (long slot = Math.floorMod(keyHash >> 1, slots); ; slot = (slot + 1) % slots) {
      long held = table.getAtIndex(ValueLayout.JAVA_LONG, slot * 2);
      if (held == keyHash) {
        return table.getAtIndex(ValueLayout.JAVA_LONG, slot * 2 + 1) == urlHash
            ? Claim.REPEATED
            : Claim.CONTESTED;
      } else if (held == 0) {
        table.setAtIndex(ValueLayout.JAVA_LONG, slot * 2, keyHash);
        table.setAtIndex(ValueLayout.JAVA_LONG, slot * 2 + 1, urlHash);
        return Claim.FIRST;
      }
    }
  }

  boolean has(String key) {
    long keyHash = hashOf(key);
    for (long slot = Math.floorMod(keyHash >> 1, slots); ; slot = (slot + 1) % slots) {
      long held = table.getAtIndex(ValueLayout.JAVA_LONG, slot * 2);
      if (held == keyHash || held == 0) {
        return held != 0;
      }
    }
  }

  /** Never zero, which marks a free slot. */
  private static long hashOf(String text) {
    return ByteBuffer.wrap(Digests.of("SHA-256", text)).getLong() | 1;
  }

  @Override
  public void close() {
    arena.close();
  }
}
