package io.tinyhop.api.memory;

import io.tinyhop.service.problems.Problem;
import java.io.IOException;
import java.io.InputStream;

/** A body of unknown length, which reserves for the largest once it is longer than usual. */
final class ChunkedBody extends InputStream {
  private final InputStream body;
  private final Weight weight;
  private final RequestMemory memory;
  private long length;

  ChunkedBody(InputStream body, Weight weight, RequestMemory memory) {
    this.body = body;
    this.weight = weight;
    this.memory = memory;
  }

  @Override
  public int read() throws IOException {
    int next = body.read();
    count(next < 0 ? 0 : 1);
    return next;
  }

  @Override
  public int read(byte[] into, int offset, int most) throws IOException {
    int count = body.read(into, offset, most);
    count(Math.max(count, 0));
    return count;
  }

  private void count(int bytes) {
    length += bytes;
    if (length > weight.largestBody()) {
      throw MemoryFilter.tooLarge();
    } else if (length > weight.usualBody()) {
      try {
        memory.growBy(weight.ofBody().applyAsLong(weight.largestBody()));
      } catch (Problem noRoom) {
        throw MemoryFilter.afterBody(body, noRoom);
      }
    }
  }

  @Override
  public void close() throws IOException {
    body.close();
  }
}
