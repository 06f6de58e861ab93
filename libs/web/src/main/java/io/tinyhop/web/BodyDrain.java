package io.tinyhop.web;

import static java.util.Objects.requireNonNull;

import io.tinyhop.service.problems.ProblemType;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/**
 * Reads a body to its end without blocking, and keeps only its start. After a reply that overtakes
 * a body, Nginx closes a connection that it has told the client it would keep.
 */
public final class BodyDrain {

  /** What the gateway lets through, other than to a bulk create or an import. */
  public static final int MOST_BYTES = 1024 * 1024;

  /** Half of the gateway's connections to a replica, so that slow senders leave room for visits. */
  private static final Semaphore ROOM = new Semaphore(512);

  private final CompletableFuture<Buffer> done = new CompletableFuture<>();
  private final Buffer start = Buffer.buffer();
  private final BodyPace pace = new BodyPace();
  private final int keptBytes;
  private long bytes;
  private long lastArrival = System.nanoTime();

  private BodyDrain(int keptBytes) {
    this.keptBytes = keptBytes;
  }

  /** Call it on the request's event loop. It completes there, or fails with a problem. */
  public static CompletableFuture<Buffer> keeping(int keptBytes, HttpServerRequest request) {
    if (request.isEnded()) {
      return CompletableFuture.completedFuture(Buffer.buffer());
    } else if (request.response().closed()) {
      return CompletableFuture.failedFuture(BodyPace.brokenOff());
    } else if (!ROOM.tryAcquire()) {
      request.resume();
      return CompletableFuture.failedFuture(
          ProblemType.UNAVAILABLE.because("Too many bodies are arriving. Try again shortly."));
    }
    var drain = new BodyDrain(keptBytes);
    request
        .handler(drain::take)
        .exceptionHandler(_ -> drain.done.completeExceptionally(BodyPace.brokenOff()))
        .endHandler(_ -> drain.done.complete(drain.start))
        .resume();
    // A sender can keep Nginx waiting with the framing of chunks alone, of which nothing comes
    // here.
    Vertx vertx = requireNonNull(Vertx.currentContext()).owner();
    long timer = vertx.setPeriodic(1000, _ -> drain.take(Buffer.buffer(0)));
    return drain.done.whenComplete(
        (_, _) -> {
          vertx.cancelTimer(timer);
          ROOM.release();
        });
  }

  private void take(Buffer chunk) {
    long now = System.nanoTime();
    bytes += chunk.length();
    start.appendBuffer(chunk, 0, Math.min(chunk.length(), keptBytes - start.length()));
    if (bytes > MOST_BYTES) {
      done.completeExceptionally(ProblemType.TOO_LARGE.because("The body is larger than 1 MB."));
    } else if (!pace.holdsAfter(now - lastArrival, chunk.length())) {
      done.completeExceptionally(BodyPace.tooSlow());
    }
    lastArrival = now;
  }
}
