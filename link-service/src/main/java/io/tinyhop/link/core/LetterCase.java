package io.tinyhop.link.core;

import com.google.common.hash.Hashing;
import io.tinyhop.domains.Domains;
import io.tinyhop.links.DomainLinks;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.Links;
import io.tinyhop.links.domains.DomainDirectory;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Makes a domain ignore letter case, or heed it again. Every code gets a claim on the key under
 * which it will be looked for, before any instance looks there.
 */
@Singleton
public class LetterCase {
  private static final int BATCH = 2000;
  private static final int MOST_NAMED = 50;

  private final Domains domains;
  private final Links links;
  private final LinkUpkeep upkeep;

  LetterCase(Domains domains, Links links, LinkUpkeep upkeep) {
    this.domains = domains;
    this.links = links;
    this.upkeep = upkeep;
  }

  /** Throws, and changes nothing, while two links' codes differ only in case. */
  public void check(String domain) {
    // Eight bytes for each code, so that a million fit. Only the suspects are then spelled out.
    LongStream.Builder hashes = LongStream.builder();
    forEachLive(
        domain,
        link -> link.codes().stream().mapToLong(LetterCase::hashOf).distinct().forEach(hashes));
    long[] sorted = hashes.build().sorted().toArray();
    Set<Long> twice =
        IntStream.range(1, sorted.length)
            .filter(i -> sorted[i] == sorted[i - 1])
            .mapToObj(i -> sorted[i])
            .collect(Collectors.toSet());
    if (twice.isEmpty()) {
      return;
    }
    Map<Long, List<String>> spellings = new LinkedHashMap<>();
    forEachLive(
        domain,
        link ->
            link.codes().stream()
                .filter(
                    code ->
                        twice.contains(hashOf(code))
                            && (spellings.size() < MOST_NAMED
                                || spellings.containsKey(hashOf(code))))
                .forEach(
                    code ->
                        spellings.computeIfAbsent(hashOf(code), _ -> new ArrayList<>()).add(code)));
    throw ProblemType.CONFLICT.because(
        "These codes differ only in letter case: "
            + spellings.values().stream()
                .map(codes -> String.join(" and ", codes.subList(0, Math.min(5, codes.size()))))
                .collect(Collectors.joining("; "))
            + (twice.size() > spellings.size()
                ? "; and " + (twice.size() - spellings.size()) + " more"
                : "")
            + ". Delete all but one link of each, then try again. Renaming is not enough, as the old code goes on working.");
  }

  public void change(Domains.Domain wanted) throws InterruptedException {
    claimKeysOn(wanted);
    domains.setIgnoreCase(wanted.name(), wanted.ignoresCase());
    Thread.sleep(DomainDirectory.SPREAD);
    // Links were made meanwhile, by instances that had not heard.
    try {
      if (wanted.ignoresCase()) {
        check(wanted.name());
      }
    } catch (Problem collision) {
      claimKeysOn(Domains.Domain.named(wanted.name()));
      domains.setIgnoreCase(wanted.name(), false);
      throw collision;
    }
    claimKeysOn(wanted);
  }

  private void claimKeysOn(Domains.Domain domain) {
    forEachBatch(domain.name(), batch -> upkeep.claimKeys(domain, batch));
  }

  private void forEachLive(String domain, Consumer<DomainLinks.Naming> visitor) {
    forEachBatch(domain, batch -> batch.stream().filter(link -> !link.deleted()).forEach(visitor));
  }

  private void forEachBatch(String domain, Consumer<List<DomainLinks.Naming>> visitor) {
    Stream.iterate(
            links.on(domain).namingsAfter(LinkKeys.of(domain, ""), BATCH),
            batch -> !batch.isEmpty(),
            batch -> links.on(domain).namingsAfter(batch.getLast().key(), BATCH))
        .forEach(visitor);
  }

  private static long hashOf(String code) {
    return Hashing.farmHashFingerprint64()
        .hashUnencodedChars(code.toLowerCase(Locale.ROOT))
        .asLong();
  }
}
