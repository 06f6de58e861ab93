package io.tinyhop.redirect.clicks;

import io.tinyhop.clicks.Click;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Collects clicks. Each event loop has its own buffer, which only the sealer ever contends for. */
@Singleton
public class ClickBuffers {
  /** Reached only when the sealer hangs, on a disk that does not answer, say. */
  private static final int MOST_WAITING = 200_000;

  private final ClickLosses losses;
  private final List<Buffer> all = new CopyOnWriteArrayList<>();

  @SuppressWarnings("ThreadLocalUsage") // There is one instance.
  private final ThreadLocal<Buffer> own = ThreadLocal.withInitial(this::newBuffer);

  ClickBuffers(ClickLosses losses) {
    this.losses = losses;
  }

  public void add(Click click) {
    if (!own.get().add(click)) {
      losses.accept(1);
    }
  }

  List<Click> drain() {
    List<Click> clicks = new ArrayList<>();
    all.forEach(buffer -> clicks.addAll(buffer.take()));
    return clicks;
  }

  private Buffer newBuffer() {
    Buffer buffer = new Buffer();
    all.add(buffer);
    return buffer;
  }

  private static final class Buffer {
    private List<Click> clicks = new ArrayList<>();

    synchronized boolean add(Click click) {
      return clicks.size() < MOST_WAITING && clicks.add(click);
    }

    synchronized List<Click> take() {
      List<Click> taken = clicks;
      clicks = new ArrayList<>(taken.size());
      return taken;
    }
  }
}
