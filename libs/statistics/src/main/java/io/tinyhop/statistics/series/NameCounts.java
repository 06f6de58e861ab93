package io.tinyhop.statistics.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One facet's clicks by name. Most have a name or two, and a window makes them by the hundred
 * thousand.
 */
final class NameCounts {
  private static final int MOST_SEARCHED = 8;

  private String[] names = new String[2];
  private long[] counts = new long[2];
  private int size;
  private @Nullable Map<String, Integer> places;

  void add(String name, long more) {
    int place = placeOf(name);
    if (place < 0) {
      place = append(name);
    }
    counts[place] += more;
  }

  void add(NameCounts other) {
    for (int i = 0; i < other.size; i++) {
      add(other.names[i], other.counts[i]);
    }
  }

  int size() {
    return size;
  }

  /** Only the largest names, with the rest as {@link Slice#OTHER}. */
  NameCounts largest(int most) {
    var kept = new NameCounts();
    top(most).forEach(name -> kept.add(name.getKey(), name.getValue()));
    return kept;
  }

  /** The largest names, largest first, and then the rest as {@link Slice#OTHER}. */
  List<Map.Entry<String, Long>> top(int most) {
    // Only those that can be among them are sorted. One more, as the rest's own name may be one.
    long least =
        size <= most + 1 ? 0 : Arrays.stream(counts, 0, size).sorted().toArray()[size - most - 1];
    List<Map.Entry<String, Long>> top = new ArrayList<>(Math.min(size, most) + 1);
    long rest = 0;
    for (int i = 0; i < size; i++) {
      if (counts[i] >= least && !names[i].equals(Slice.OTHER)) {
        top.add(Map.entry(names[i], counts[i]));
      } else {
        rest += counts[i];
      }
    }
    top.sort(Slice.LARGEST_FIRST);
    while (top.size() > most) {
      rest += top.removeLast().getValue();
    }
    if (rest > 0) {
      top.add(Map.entry(Slice.OTHER, rest));
    }
    return top;
  }

  private int placeOf(String name) {
    if (places != null) {
      return places.getOrDefault(name, -1);
    }
    int place = size - 1;
    while (place >= 0 && !names[place].equals(name)) {
      place--;
    }
    return place;
  }

  private int append(String name) {
    if (size == names.length) {
      names = Arrays.copyOf(names, 4 * size);
      counts = Arrays.copyOf(counts, 4 * size);
    }
    names[size] = name;
    if (size == MOST_SEARCHED) {
      places = new HashMap<>();
    }
    while (places != null && places.size() <= size) {
      places.put(names[places.size()], places.size());
    }
    return size++;
  }
}
