package io.tinyhop.link.parts.search.index;

import io.tinyhop.links.Links;
import io.tinyhop.links.Position;
import io.tinyhop.links.SearchWords;
import io.tinyhop.links.StampedLinks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.bson.types.ObjectId;

/** Makes one segment of links that arrive in the order of their writing. */
final class SegmentBuilder {
  // These bound the memory where links have unusually many words, or long ones.
  private static final int MOST_CHARACTERS = 2_000_000;
  private static final int MOST_WORDS = 150_000;
  private static final int MOST_POSTINGS = 2_000_000;

  private final ObjectId owner;
  private final ObjectId after;
  private final int mostRows;
  private final List<Links.Entry> arrivals = new ArrayList<>();

  /** For each word, the numbers of the arrivals that have it, a char each. */
  private final Map<String, StringBuilder> postings = new HashMap<>();

  private final List<IndexPages.Page> pages = new ArrayList<>();
  private final ObjectId build = new ObjectId();
  private int postingCount;
  private int characters;
  private ObjectId lastStamp;

  SegmentBuilder(ObjectId owner, ObjectId after, int mostRows) {
    this.owner = owner;
    this.after = after;
    this.mostRows = mostRows;
    this.lastStamp = after;
  }

  /** Returns whether there is room for more. */
  boolean add(StampedLinks.Wording link) {
    for (String word : SearchWords.listOf(link.words())) {
      StringBuilder rows = postings.computeIfAbsent(word, _ -> new StringBuilder(1));
      characters += rows.isEmpty() ? word.length() : 0;
      rows.append((char) arrivals.size());
      postingCount++;
    }
    arrivals.add(new Links.Entry(link.key(), link.id(), link.createdAt()));
    lastStamp = link.stamp();
    return !isFull();
  }

  /** Stores it, as reaching up to a stamp unless it filled up before. */
  void putInto(Segments segments, ObjectId through, boolean neverMerge) {
    List<Integer> byRow =
        IntStream.range(0, arrivals.size())
            .boxed()
            .sorted(
                Comparator.comparing(arrival -> arrivals.get(arrival).position(), Position.ORDER))
            .toList();
    int[] rowOfArrival = new int[byRow.size()];
    IntStream.range(0, byRow.size()).forEach(row -> rowOfArrival[byRow.get(row)] = row);
    segments.put(
        new Segment(
            owner + "/" + after,
            owner,
            after,
            isFull() ? lastStamp : through,
            build,
            byRow.size(),
            neverMerge || isFull(),
            addWordPages(rowOfArrival),
            addRowPages(byRow),
            IntStream.iterate(0, row -> row < byRow.size(), row -> row + RowPage.ROWS)
                .mapToObj(row -> arrivals.get(byRow.get(row)).id())
                .toList()),
        pages);
  }

  private boolean isFull() {
    return arrivals.size() >= mostRows
        || postings.size() >= MOST_WORDS
        || postingCount >= MOST_POSTINGS
        || characters >= MOST_CHARACTERS;
  }

  private List<String> addWordPages(int[] rowOfArrival) {
    List<String> firstWords = new ArrayList<>();
    var words = postings.entrySet().stream().sorted(Map.Entry.comparingByKey()).toList();
    for (int next = 0; next < words.size(); ) {
      String key = Segment.wordPageKey(build, firstWords.size());
      firstWords.add(words.get(next).getKey());
      WordPage page = new WordPage();
      for (; next < words.size() && !page.isFull(); next++) {
        var word = words.get(next);
        page.add(
            word.getKey(), word.getValue().chars().map(arrival -> rowOfArrival[arrival]).toArray());
      }
      pages.add(new IndexPages.Page(key, page.content()));
    }
    return firstWords;
  }

  private List<Long> addRowPages(List<Integer> byRow) {
    List<Long> newestRows = new ArrayList<>();
    for (List<Links.Entry> rows :
        byRow.stream().map(arrivals::get).gather(Gatherers.windowFixed(RowPage.ROWS)).toList()) {
      pages.add(
          new IndexPages.Page(
              Segment.rowPageKey(build, newestRows.size()), RowPage.contentOf(rows)));
      newestRows.add(rows.getFirst().createdAt().toEpochMilli());
    }
    return newestRows;
  }
}
