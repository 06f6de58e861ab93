package io.tinyhop.api;

import io.tinyhop.web.BodyPace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A request's body, which throws a {@link Problem} when it comes too slowly or breaks off. */
final class PacedBody extends InputStream {

  private final InputStream body;
  private final BodyPace pace = new BodyPace();
  private volatile boolean over;

  PacedBody(InputStream body) {
    this.body = body;
  }

  /** Whether it has ended, well or badly. */
  boolean isOver() {
    return over;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  /** Only the time spent waiting here counts, so a busy service is not held against the sender. */
  @Override
  public int read(byte[] into, int offset, int length) {
    long asked = System.nanoTime();
    int count;
    try {
      count = body.read(into, offset, length);
    } catch (IOException e) {
      over = true;
      throw BodyPace.brokenOff();
    }
    if (count < 0) {
      over = true;
    } else if (!pace.holdsAfter(System.nanoTime() - asked, count)) {
      over = true;
      throw BodyPace.tooSlow();
    }
    return count;
  }

  /** Quarkus's stream would wait for the rest at any pace. */
  @Override
  public void close() throws IOException {
    if (!over) {
      transferTo(OutputStream.nullOutputStream());
    }
  }
}
