package io.tinyhop.links;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.types.ObjectId;

/**
 * Links among which are all the matches of a search: those of a run, and single ones.
 *
 * @param singles newest first, all within {@code home}
 */
record Candidates(Optional<Run> run, Run home, List<Links.Position> singles) {
  private static final int MOST_STRIDES = 24;

  static Candidates allOf(Run run) {
    return new Candidates(Optional.of(run), run, List.of());
  }

  /**
   * The links with a word in a range. The index is in order of time only within one word, so this
   * strides through the range: the words that it lands on, which include all frequent ones, become
   * the run, and the few entries between them are read and sorted. Where it lands decides the speed
   * and never the result. Empty when the range has too many entries for that.
   */
  static Optional<Candidates> inRange(
      Links links, ObjectId owner, SearchWords.Range range, int stride) {
    List<String> landings = new ArrayList<>();
    List<SearchWords.Range> gaps = new ArrayList<>();
    String from = range.from();
    while (!from.equals(range.to())) {
      SearchWords.Range rest = new SearchWords.Range(from, range.to());
      Optional<String> word = links.wordAt(owner, rest, stride);
      if (word.isEmpty()) {
        gaps.add(rest);
        break;
      } else if (landings.size() == MOST_STRIDES) {
        return Optional.empty();
      } else if (!word.get().equals(from)) {
        gaps.add(new SearchWords.Range(from, word.get()));
      }
      landings.add(word.get());
      from = SearchWords.after(word.get());
    }
    return Optional.of(
        new Candidates(
            landings.isEmpty() ? Optional.empty() : Optional.of(Run.ofWords(owner, landings)),
            Run.of(owner),
            gaps.stream()
                .flatMap(gap -> links.positionsIn(owner, gap).stream())
                .sorted(Links.Position.ORDER)
                .toList()));
  }

  /** How far back from a time about so many candidates lead: to the epoch when fewer are left. */
  Instant reach(Links links, Instant newest, int count) {
    Instant ofRun =
        run.flatMap(all -> links.timeAt(all.between(Instant.EPOCH, newest), count))
            .orElse(Instant.EPOCH);
    return singles.stream()
        .map(Links.Position::createdAt)
        .dropWhile(newest::isBefore)
        .skip(count)
        .findFirst()
        .filter(ofRun::isBefore)
        .orElse(ofRun);
  }

  List<Run> between(Instant oldest, Instant newest) {
    List<Run> runs = new ArrayList<>();
    run.ifPresent(all -> runs.add(all.between(oldest, newest)));
    List<Links.Position> within =
        singles.stream()
            .dropWhile(single -> single.createdAt().isAfter(newest))
            .takeWhile(single -> !single.createdAt().isBefore(oldest))
            .toList();
    if (!within.isEmpty()) {
      runs.add(home.only(within));
    }
    return runs;
  }
}
