package io.tinyhop.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;

/**
 * One run of requests on a fixed timetable, however slowly they are answered. A request's time runs
 * from when it was due, so one that waits for a free connection is charged for the wait.
 *
 * <p>It speaks HTTP itself, on one thread, because it shares the cores with what it measures.
 */
final class OpenLoop {
  private static final int BUCKET_NANOS = 100_000;
  private static final Duration LAST_REPLIES = Duration.ofSeconds(10);
  private static final String STATUS_LINE = "HTTP/1.1 ";
  private static final String LENGTH = "\r\nContent-Length: ";
  private static final String END_OF_HEADERS = "\r\n\r\n";

  /**
   * @param failures how many requests ended in each wrong way
   * @param overrun from the timetable's end to the last reply
   */
  record Result(
      long sent,
      long succeeded,
      Map<String, Long> failures,
      Duration length,
      Duration overrun,
      double p50Millis,
      double p99Millis) {
    long errors() {
      return failures.values().stream().mapToLong(Long::longValue).sum();
    }

    double perSecond() {
      return succeeded * 1e9 / length.plus(overrun).toNanos();
    }
  }

  private static final class Connection {
    final SocketChannel channel;
    final ByteBuffer reply = ByteBuffer.allocate(4096);
    long due;

    Connection(SocketChannel channel) {
      this.channel = channel;
    }
  }

  private final InetSocketAddress server;
  private final int connections;
  private final int perSecond;
  private final String rightStatus;
  private final LongFunction<byte[]> requests;
  private final Deque<Connection> idle = new ArrayDeque<>();
  private final Map<String, Long> failures = new TreeMap<>();
  private final long[] buckets = new long[100_000];
  private long start;
  private long sent;
  private long ended;
  private long succeeded;

  /** {@code requests} gives the bytes of each request by its number, from 0. */
  OpenLoop(
      URI address, int connections, int perSecond, int rightStatus, LongFunction<byte[]> requests) {
    this.server = new InetSocketAddress(address.getHost(), address.getPort());
    this.connections = connections;
    this.perSecond = perSecond;
    this.rightStatus = STATUS_LINE + rightStatus;
    this.requests = requests;
  }

  /** The timetable ends before the first request whose number {@code isWanted} refuses. */
  Result run(LongPredicate isWanted) throws IOException {
    try (Selector selector = Selector.open()) {
      for (int i = 0; i < connections; i++) {
        connect(selector);
      }
      start = System.nanoTime();
      long due = 0;
      while (isWanted.test(due)) {
        if (timeOf(due) <= System.nanoTime()) {
          due++;
        } else {
          exchange(selector, due, timeOf(due));
        }
      }
      long end = timeOf(due);
      // What was sent is waited for longer, or it would be counted and not seen served.
      for (long late; (late = System.nanoTime() - end) < 2 * LAST_REPLIES.toNanos(); ) {
        long allowed = late < LAST_REPLIES.toNanos() ? due : sent;
        if (ended == allowed) {
          break;
        }
        exchange(selector, allowed, end);
      }
      Duration overrun = Duration.ofNanos(Math.max(0, System.nanoTime() - end));
      for (SelectionKey key : selector.keys()) {
        key.channel().close();
      }
      if (ended < due) {
        failures.put("unsent or unanswered", due - ended);
      }
      return new Result(
          sent,
          succeeded,
          failures,
          Duration.ofNanos(end - start),
          overrun,
          percentile(0.5),
          percentile(0.99));
    }
  }

  private void connect(Selector selector) throws IOException {
    var connection = new Connection(SocketChannel.open(server));
    connection
        .channel
        .setOption(StandardSocketOptions.TCP_NODELAY, true)
        .configureBlocking(false)
        .register(selector, SelectionKey.OP_READ, connection);
    idle.add(connection);
  }

  private long timeOf(long request) {
    return start + request * 1_000_000_000L / perSecond;
  }

  /** Sends what is due, and takes replies until the next request's time, or for a millisecond. */
  private void exchange(Selector selector, long due, long nextTime) throws IOException {
    while (sent < due && !idle.isEmpty()) {
      // In turn, so that the gateway closes none for being idle.
      Connection connection = idle.removeFirst();
      connection.due = timeOf(sent);
      connection.channel.write(ByteBuffer.wrap(requests.apply(sent++)));
    }
    selector.select(
        this::receive, Math.max(1, Math.ceilDiv(nextTime - System.nanoTime(), 1_000_000)));
  }

  private void receive(SelectionKey key) {
    var connection = (Connection) Objects.requireNonNull(key.attachment());
    try {
      if (connection.channel.read(connection.reply) < 0) {
        fail(key, connection, "connection closed");
        return;
      }
      String reply =
          new String(connection.reply.array(), 0, connection.reply.position(), ISO_8859_1);
      if (reply.length() >= rightStatus.length() && !reply.startsWith(rightStatus)) {
        fail(
            key,
            connection,
            "status " + reply.substring(STATUS_LINE.length(), rightStatus.length()));
      } else if (isWhole(reply)) {
        long bucket = (System.nanoTime() - connection.due) / BUCKET_NANOS;
        buckets[(int) Math.min(buckets.length - 1, bucket)]++;
        succeeded++;
        ended++;
        connection.reply.clear();
        idle.add(connection);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A new connection leaves the rest of the reply behind. */
  private void fail(SelectionKey key, Connection connection, String how) throws IOException {
    if (!idle.remove(connection)) {
      ended++;
      failures.merge(how, 1L, Long::sum);
    }
    connection.channel.close();
    connect(key.selector());
  }

  private static boolean isWhole(String reply) {
    int endOfHeaders = reply.indexOf(END_OF_HEADERS);
    int header = reply.indexOf(LENGTH);
    if (endOfHeaders < 0 || header < 0) {
      return false;
    }
    int digits = header + LENGTH.length();
    int length = Integer.parseInt(reply, digits, reply.indexOf('\r', digits), 10);
    return reply.length() == endOfHeaders + END_OF_HEADERS.length() + length;
  }

  private double percentile(double share) {
    int bucket = 0;
    for (long seen = 0; seen < succeeded * share; bucket++) {
      seen += buckets[bucket];
    }
    return (double) bucket * BUCKET_NANOS / 1e6;
  }
}
