package io.tinyhop.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tinyhop.client.Account;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Creates new links on a fixed timetable, however slowly the earlier ones are answered. */
final class PacedCreates {
  /** Latencies run from when a create was due; {@code overrun} is from the timetable's end. */
  record Result(
      int created,
      Queue<String> failures,
      Duration length,
      Duration overrun,
      double p50Millis,
      double p99Millis) {

    double perSecond() {
      return created * 1e9 / length.plus(overrun).toNanos();
    }

    /** The last create is due at the very end, so its reply is allowed 1% of the length. */
    boolean keptPace() {
      return overrun.compareTo(length.dividedBy(100)) <= 0;
    }
  }

  private static final int CONNECTIONS = 64;

  private final URI route;
  private final String token;
  private final int perSecond;
  private int nextDestination;

  PacedCreates(URI gateway, Account owner, int perSecond) {
    System.setProperty("http.maxConnections", String.valueOf(CONNECTIONS));
    this.route = gateway.resolve("/api/links");
    this.token = owner.token();
    this.perSecond = perSecond;
  }

  Result run(Duration length) throws InterruptedException {
    long[] latencies = new long[Math.toIntExact(length.toSeconds() * perSecond)];
    var failures = new ConcurrentLinkedQueue<String>();
    long start = System.nanoTime();
    try (var senders = Executors.newCachedThreadPool()) {
      for (int i = 0; i < latencies.length; i++) {
        int slot = i;
        long due = start + TimeUnit.SECONDS.toNanos(i) / perSecond;
        String url = Destinations.numbered(nextDestination++);
        TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
        senders.execute(
            () -> {
              try {
                create(url);
              } catch (IOException e) {
                failures.add(e.toString());
              }
              latencies[slot] = System.nanoTime() - due;
            });
      }
    }
    long overrun = Math.max(0, System.nanoTime() - start - length.toNanos());
    Arrays.sort(latencies);
    return new Result(
        latencies.length - failures.size(),
        failures,
        length,
        Duration.ofNanos(overrun),
        latencies[latencies.length / 2] / 1e6,
        latencies[(int) (latencies.length * 0.99)] / 1e6);
  }

  /** The blocking client, which takes much less CPU from the stack than java.net.http does. */
  private void create(String url) throws IOException {
    var call = (HttpURLConnection) route.toURL().openConnection(Proxy.NO_PROXY);
    call.setReadTimeout(30_000);
    call.setRequestProperty("Authorization", "Bearer " + token);
    call.setRequestProperty("Content-Type", "application/json");
    call.setDoOutput(true);
    call.getOutputStream().write(("{\"url\":\"" + url + "\"}").getBytes(UTF_8));
    if (call.getResponseCode() != 201) {
      throw new IOException("A create was answered with " + call.getResponseCode());
    }
    try (var reply = call.getInputStream()) {
      reply.transferTo(OutputStream.nullOutputStream());
    }
  }
}
