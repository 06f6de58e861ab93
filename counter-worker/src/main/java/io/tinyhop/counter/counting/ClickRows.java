package io.tinyhop.counter.counting;

import io.tinyhop.clicklog.Erasures;
import io.tinyhop.clicklog.LoggedClick;
import io.tinyhop.clicklog.Visitor;
import io.tinyhop.visitors.Breakdown;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bson.types.ObjectId;

/** Clicks by number, in arrays. As objects, a window's would keep the garbage collector busy. */
final class ClickRows {
  private static final int ROWS_A_CHUNK = 1024;
  private static final int NUMBERS = 3;
  private static final int TEXTS = Breakdown.ALL.size();

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Chunk(long[] numbers, String[] texts, LinkClicks[] links) {}

  /** A link's part of the rows, which are chained from the last to the first. */
  static final class LinkClicks {
    final ObjectId id;
    final String address;
    int last = -1;

    LinkClicks(ObjectId id, String address) {
      this.id = id;
      this.address = address;
    }
  }

  private final List<Chunk> chunks = new ArrayList<>();
  private int size;

  int size() {
    return size;
  }

  /** Returns the row's number. */
  int add(LinkClicks link, long timeMillis, Visitor visitor, long person) {
    int row = size % ROWS_A_CHUNK;
    if (row == 0) {
      chunks.add(
          new Chunk(
              new long[ROWS_A_CHUNK * NUMBERS],
              new String[ROWS_A_CHUNK * TEXTS],
              new LinkClicks[ROWS_A_CHUNK]));
    }
    Chunk chunk = chunks.getLast();
    chunk.links[row] = link;
    chunk.numbers[row * NUMBERS] = timeMillis;
    chunk.numbers[row * NUMBERS + 1] = person;
    chunk.numbers[row * NUMBERS + 2] = 2L * link.last + (visitor.bot() ? 1 : 0);
    for (int place = 0; place < TEXTS; place++) {
      chunk.texts[row * TEXTS + place] = visitor.names().get(place);
    }
    link.last = size;
    return size++;
  }

  long timeOf(int number) {
    return chunks.get(number / ROWS_A_CHUNK).numbers[(number % ROWS_A_CHUNK) * NUMBERS];
  }

  boolean isAmong(Erasures.Erased erased, int number) {
    return erased.covers(
        chunks.get(number / ROWS_A_CHUNK).links[number % ROWS_A_CHUNK].id, timeOf(number));
  }

  /** The row before it of the same link, or -1. */
  int before(int number) {
    return (int)
        (chunks.get(number / ROWS_A_CHUNK).numbers[(number % ROWS_A_CHUNK) * NUMBERS + 2] >> 1);
  }

  LoggedClick get(int number) {
    Chunk chunk = chunks.get(number / ROWS_A_CHUNK);
    int row = number % ROWS_A_CHUNK;

    return new LoggedClick(
        chunk.numbers[row * NUMBERS],
        chunk.links[row].id,
        chunk.links[row].address,
        new Visitor(
            (chunk.numbers[row * NUMBERS + 2] & 1) == 1,
            Arrays.asList(Arrays.copyOfRange(chunk.texts, row * TEXTS, (row + 1) * TEXTS))),
        chunk.numbers[row * NUMBERS + 1]);
  }
}
