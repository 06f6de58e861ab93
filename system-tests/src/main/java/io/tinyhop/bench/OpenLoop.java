package io.tinyhop.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Visits links on a fixed timetable, however slowly they are answered. A visit's time runs from
 * when it was due, so one that waits for a free connection is charged for the wait.
 */
final class OpenLoop {
  private static final int CONNECTIONS = 256;
  private static final int BUCKET_NANOS = 100_000;
  private static final Duration LAST_REPLIES = Duration.ofSeconds(10);
  private static final int END_OF_HEADERS = 0x0d0a0d0a;

  /** {@code sentToTop} counts the visits to the most popular link. */
  record Result(
      long sent,
      long sentToTop,
      long redirects,
      double seconds,
      double p50Millis,
      double p99Millis) {
    long errors() {
      return sent - redirects;
    }
  }

  private static final class Connection {
    final SocketChannel channel;
    final ByteBuffer reply = ByteBuffer.allocateDirect(4096);
    long due;

    Connection(SocketChannel channel) {
      this.channel = channel;
    }
  }

  private final InetSocketAddress gateway;
  private final byte[][] requests;
  private final int[] draws = new int[1 << 22];

  /** {@code codes} run from the most popular link to the least, and are drawn by Zipf's law. */
  OpenLoop(URI address, List<String> codes, List<String> userAgents) {
    gateway = new InetSocketAddress(address.getHost(), address.getPort());
    requests =
        IntStream.range(0, codes.size())
            .mapToObj(
                i ->
                    ("GET /"
                            + codes.get(i)
                            + " HTTP/1.1\r\nHost: "
                            + address.getAuthority()
                            + "\r\nUser-Agent: "
                            + userAgents.get(i % userAgents.size())
                            + "\r\n\r\n")
                        .getBytes(ISO_8859_1))
            .toArray(byte[][]::new);
    double[] cumulative =
        IntStream.rangeClosed(1, codes.size()).mapToDouble(rank -> 1.0 / rank).toArray();
    Arrays.parallelPrefix(cumulative, Double::sum);
    var random = new SplittableRandom(1);
    Arrays.setAll(
        draws,
        _ ->
            Math.min(
                codes.size() - 1,
                Math.abs(
                    Arrays.binarySearch(
                            cumulative, random.nextDouble(cumulative[cumulative.length - 1]))
                        + 1)));
  }

  /** Returns at once. The load goes on for as long as the condition holds. */
  Future<Result> start(int perSecond, BooleanSupplier goesOn) {
    var run = new FutureTask<>(() -> new Run(perSecond).until(goesOn));
    Thread.ofPlatform().name("open-loop").start(run);
    return run;
  }

  private final class Run {
    private final int perSecond;
    private final Deque<Connection> idle = new ArrayDeque<>();
    private final ByteBuffer out = ByteBuffer.allocateDirect(4096);
    private final long[] buckets = new long[100_000];
    private long sent;
    private long sentToTop;
    private long ended;
    private long redirects;

    Run(int perSecond) {
      this.perSecond = perSecond;
    }

    Result until(BooleanSupplier goesOn) throws IOException {
      try (Selector selector = Selector.open()) {
        for (int i = 0; i < CONNECTIONS; i++) {
          connect(selector);
        }
        long start = System.nanoTime();
        while (goesOn.getAsBoolean()) {
          sendDue(start, System.nanoTime());
          selector.select(this::receive, 1);
        }
        long end = System.nanoTime();
        while ((ended < sent || dueAt(start) <= end)
            && System.nanoTime() - end < LAST_REPLIES.toNanos()) {
          sendDue(start, end);
          selector.select(this::receive, 1);
        }
        // What was sent is waited for, or it would be counted and not seen served.
        while (ended < sent && System.nanoTime() - end < 2 * LAST_REPLIES.toNanos()) {
          selector.select(this::receive, 1);
        }
        for (SelectionKey key : selector.keys()) {
          key.channel().close();
        }
        // A visit that was never sent is an error too.
        long due = Math.max(sent, (end - start) * perSecond / 1_000_000_000L);
        return new Result(
            due, sentToTop, redirects, (end - start) / 1e9, percentile(0.5), percentile(0.99));
      }
    }

    private void connect(Selector selector) throws IOException {
      var connection = new Connection(SocketChannel.open(gateway));
      connection
          .channel
          .setOption(StandardSocketOptions.TCP_NODELAY, true)
          .configureBlocking(false)
          .register(selector, SelectionKey.OP_READ, connection);
      idle.add(connection);
    }

    private long dueAt(long start) {
      return start + sent * 1_000_000_000L / perSecond;
    }

    private void sendDue(long start, long now) throws IOException {
      while (dueAt(start) <= now && !idle.isEmpty()) {
        // In turn, so that the gateway closes none for being idle.
        Connection connection = idle.removeFirst();
        connection.due = dueAt(start);
        int link = draws[(int) (sent++ % draws.length)];
        sentToTop += link == 0 ? 1 : 0;
        connection.channel.write(out.clear().put(requests[link]).flip());
      }
    }

    private void receive(SelectionKey key) {
      var connection = (Connection) Objects.requireNonNull(key.attachment());
      ByteBuffer reply = connection.reply;
      try {
        boolean closed = connection.channel.read(reply) < 0;
        if (closed || (reply.position() >= 12 && (reply.get(9) != '3' || reply.get(11) != '2'))) {
          // Anything but a redirect has a body, which a new connection leaves behind.
          ended += idle.remove(connection) ? 0 : 1;
          connection.channel.close();
          connect(key.selector());
        } else if (reply.position() >= 12 && reply.getInt(reply.position() - 4) == END_OF_HEADERS) {
          buckets[
              (int)
                  Math.min(
                      buckets.length - 1, (System.nanoTime() - connection.due) / BUCKET_NANOS)]++;
          redirects++;
          ended++;
          reply.clear();
          idle.add(connection);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private double percentile(double share) {
      int bucket = 0;
      for (long seen = 0; seen < redirects * share; bucket++) {
        seen += buckets[bucket];
      }
      return (double) bucket * BUCKET_NANOS / 1e6;
    }
  }
}
