package io.tinyhop.link.adapters.imports.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tinyhop.link.parts.scratch.ScratchFiles;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;

/** A workbook's table of texts, which can be most of the file, and so is kept on disk. */
final class SharedTexts implements Closeable {
  private final FileChannel texts = ScratchFiles.open();
  private final FileChannel ends = ScratchFiles.open();
  private final OutputStream textsOut = new BufferedOutputStream(Channels.newOutputStream(texts));
  private final DataOutputStream endsOut =
      new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(ends)));
  private long length;
  private long count;

  SharedTexts() throws IOException {
    endsOut.writeLong(0);
  }

  void add(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    textsOut.write(bytes);
    length += bytes.length;
    count++;
    endsOut.writeLong(length);
  }

  String get(long place) throws IOException {
    if (place < 0 || place >= count) {
      throw new IOException("A cell names a text that the workbook lacks");
    }
    textsOut.flush();
    endsOut.flush();
    var span = ByteBuffer.allocate(2 * Long.BYTES);
    ends.read(span, place * Long.BYTES);
    var text = ByteBuffer.allocate((int) (span.getLong(Long.BYTES) - span.getLong(0)));
    texts.read(text, span.getLong(0));
    return new String(text.array(), UTF_8);
  }

  @Override
  public void close() throws IOException {
    texts.close();
    ends.close();
  }
}
