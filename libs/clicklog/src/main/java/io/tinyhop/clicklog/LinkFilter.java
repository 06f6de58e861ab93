package io.tinyhop.clicklog;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.bson.types.Binary;
import org.bson.types.ObjectId;

/** A Bloom filter of the links in a part. It is wrong about one absent link in 150 or so. */
final class LinkFilter {
  private static final int BITS_A_LINK = 12;
  private static final int PROBES = 4;

  private LinkFilter() {}

  static Binary of(Set<ObjectId> links) {
    int bytes = Math.max(8, links.size() * BITS_A_LINK / Byte.SIZE);
    BitSet bits = new BitSet(bytes * Byte.SIZE);
    links.forEach(link -> placesOf(link, bytes).forEach(bits::set));
    return new Binary(Arrays.copyOf(bits.toByteArray(), bytes));
  }

  static boolean mayHoldAny(Binary filter, Set<ObjectId> links) {
    BitSet bits = BitSet.valueOf(filter.getData());
    return links.stream().anyMatch(link -> placesOf(link, filter.length()).allMatch(bits::get));
  }

  static boolean mayHold(Binary filter, ObjectId link) {
    return mayHoldAny(filter, Set.of(link));
  }

  /** Random's algorithm is fixed by its specification, so stored filters stay valid. */
  private static IntStream placesOf(ObjectId link, int bytes) {
    CRC32C seed = new CRC32C();
    seed.update(link.toByteArray());
    Random places = new Random(seed.getValue());
    return IntStream.range(0, PROBES).map(_ -> places.nextInt(bytes * Byte.SIZE));
  }
}
