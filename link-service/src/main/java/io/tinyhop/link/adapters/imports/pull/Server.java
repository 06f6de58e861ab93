package io.tinyhop.link.adapters.imports.pull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableMap;
import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.Uninterruptibles;
import io.tinyhop.link.adapters.imports.read.UnreadableFileException;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.outbound.Outbound;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Calls a peer's API, waits as it asks, and says what to do about each way in which it can fail. No
 * message holds the key.
 */
final class Server {
  private static final int LARGEST_PAGE = 3 << 20;
  private static final int MOST_FAILURES = 3;
  private static final Duration MOST_WAITING = Duration.ofMinutes(15);
  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxTokenCount(60_000).maxNestingDepth(20).build())
              .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
              .build());

  /** A page's links, and how many the server has in all. */
  record Page(List<JsonNode> links, long total) {}

  /** Gives the page that follows so many links. */
  interface Pages {
    Page after(int links, int pages) throws IOException;
  }

  private final String program;
  private final URI base;
  private final Map<String, String> headers;
  private final Outbound outbound;

  Server(String program, URI base, Map<String, String> headers, Outbound outbound) {
    this.program = program;
    this.base = base;
    this.outbound = outbound;
    this.headers =
        ImmutableMap.<String, String>builder()
            .putAll(headers)
            .put("Accept", "application/json")
            .buildOrThrow();
  }

  String name() {
    return program + " at " + base.getHost();
  }

  static JsonNode parse(String json) throws IOException {
    return JSON.readTree(json);
  }

  /**
   * Links that move between pages while they are read can be missed, which the count of different
   * ones shows.
   */
  static void fetchAll(Download download, String shortUrlField, Pages pages) throws IOException {
    LongStream.Builder seen = LongStream.builder();
    int count = 0;
    long total = 1;
    for (int number = 0; count < total; number++) {
      Page page = pages.after(count, number);
      total = page.total();
      if (page.links().isEmpty()) {
        break;
      } else if (count > 2_000_000) {
        throw new UnreadableFileException(
            0, "The server has over two million links. Export them, and import the files.");
      }
      page.links()
          .forEach(
              link ->
                  seen.add(
                      Hashing.murmur3_128()
                          .hashUnencodedChars(link.path(shortUrlField).asText())
                          .asLong()));
      count += page.links().size();
      download.add(page.links());
    }
    long[] sorted = seen.build().sorted().toArray();
    long different =
        IntStream.range(0, sorted.length).filter(i -> i == 0 || sorted[i] != sorted[i - 1]).count();
    if (different < total) {
      download
          .remarks()
          .accept(
              "The server listed only "
                  + different
                  + " of its "
                  + total
                  + " links. Pull again, or import an export of them.");
    }
  }

  /** The part of the reply at a pointer, which shows that it is the program's. */
  JsonNode get(Download download, String path, String pointer) {
    return tryToGet(download, path, pointer, Set.of()).orElseThrow();
  }

  /** Empty for the statuses that the caller expects. */
  Optional<JsonNode> tryToGet(
      Download download, String path, String pointer, Set<Integer> expected) {
    Outbound.Reply reply = replyTo(download, path);
    int status = reply.status();
    if (expected.contains(status)) {
      return Optional.empty();
    } else if (status == 401 || status == 403) {
      throw failure(
          "refused the key. Check that it is whole, and has not expired or been disabled.");
    } else if (status / 100 == 3) {
      throw failure(
          "answered with a redirect. Give the address that it leads to, usually the same with https://, or check the key.");
    }
    try {
      JsonNode body = status == 200 ? JSON.readTree(reply.body()) : JSON.missingNode();
      if (!body.at(pointer).isMissingNode()) {
        return Optional.of(body);
      }
      throw new IOException("It is not the program's");
    } catch (IOException e) {
      throw failure(
          "did not answer as "
              + program
              + "'s API does (status "
              + status
              + "). Check the address, and which shortener it is.");
    }
  }

  private Outbound.Reply replyTo(Download download, String path) {
    Duration waited = Duration.ZERO;
    for (int failures = 0; ; ) {
      download.stopIfEnded().run();
      Duration pause = Duration.ofSeconds(1L << failures);
      try {
        Outbound.Reply reply = outbound.get(URI.create(base + path), headers, LARGEST_PAGE);
        if (reply.status() == 429) {
          pause =
              reply.retryAfter().isPositive()
                  ? reply.retryAfter()
                  : Duration.ofSeconds(Math.clamp(waited.toSeconds(), 1, 60));
        } else if (reply.status() < 500) {
          return reply;
        } else if (++failures > MOST_FAILURES) {
          throw failure(
              "keeps failing (status " + reply.status() + "). Look at its log, and pull again.");
        }
      } catch (Outbound.NotAllowedException e) {
        throw failure(
            "is on a private network. An operator can allow that with TINYHOP_OUTBOUND_ALLOW, or you can import an export.");
      } catch (IOException e) {
        if (++failures > MOST_FAILURES) {
          throw failure(
              "cannot be reached ("
                  + LabelRules.cut(String.valueOf(e.getMessage()).replaceAll("\\?\\S*", ""), 120)
                  + "). Check the address, and that it runs.");
        }
      }
      if (pause.compareTo(MOST_WAITING.minus(waited)) > 0) {
        throw failure("limits its requests too tightly. Raise its limit, or import an export.");
      }
      waited = waited.plus(pause);
      Uninterruptibles.sleepUninterruptibly(pause);
    }
  }

  private UnreadableFileException failure(String what) {
    return new UnreadableFileException(0, "The server at " + base + " " + what);
  }
}
