package io.tinyhop.links;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.ibm.icu.lang.UCharacter;
import com.mongodb.client.model.Filters;
import java.net.URLDecoder;
import java.text.Normalizer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.conversions.Bson;

/**
 * The words under which a link is found. Markers, which start with a character that no word has,
 * put its tags, domain and state into the same index.
 */
public final class SearchWords {
  /** The words from one, inclusive, to another, exclusive. */
  public record Range(String from, String to) {
    static Range only(String word) {
      return startingWith(word + END);
    }

    static Range startingWith(String prefix) {
      return new Range(prefix, prefix + Character.MAX_VALUE);
    }

    /** For a word as {@link #listOf} gives it. */
    public boolean contains(String word) {
      return word.compareTo(from) >= 0 && word.compareTo(to) < 0;
    }
  }

  /** What a search asks of a link: a word in any one of some ranges. */
  public record Term(List<Range> anyOf) {
    static Term only(String word) {
      return new Term(List.of(Range.only(word)));
    }

    /** For a link's words, where each range is that of a prefix. */
    Bson filter() {
      return Filters.regex(
          Links.WORDS,
          anyOf.stream()
              .map(range -> Pattern.quote(END + range.from()))
              .collect(Collectors.joining("|")));
    }
  }

  /** Stands around each word, so that a whole word is a prefix like any other. */
  private static final String END = "\n";

  private static final String BLOCKED_MARKER = "!blocked";
  private static final String LIMITED_MARKER = "!limited";
  private static final String PAUSED_MARKER = "!paused";
  private static final String EXPIRY = "$";
  private static final String TAG = "#";
  private static final String DOMAIN = "/";

  public static final Term BLOCKED = Term.only(BLOCKED_MARKER);

  /** Links that are disabled, or have a start. */
  static final Term PAUSED = Term.only(PAUSED_MARKER);

  /** No link has a word here. */
  private static final Term NOTHING = Term.only("!");

  /** Links with {@code maxClicks}. */
  public static final Term LIMITED = Term.only(LIMITED_MARKER);

  static final int MOST_WORDS = 100;
  static final int LONGEST_WORD = 32;

  /** These scripts put no space between words, so each character counts as one. */
  private static final String UNSPACED =
      "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}";

  private static final Pattern WORD =
      Pattern.compile(
          "[a-z0-9]++(?!\\P{ASCII})|["
              + UNSPACED
              + "\\p{So}]|[\\p{L}\\p{M}\\p{N}&&[^"
              + UNSPACED
              + "]]++");
  private static final Pattern SCHEME =
      Pattern.compile("^\\s*+https?://", Pattern.CASE_INSENSITIVE);
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
  private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f\\ufe00-\\ufe0f]");

  /** Normalising is quadratic in a run of marks, and no language has such runs. */
  private static final Pattern PILED_MARKS = Pattern.compile("[\\p{M}\\uff9e\\uff9f]{30,}+");

  private SearchWords() {}

  static String of(String key, LinkTerms terms, LinkLabels labels, boolean blocked) {
    Set<String> words = new LinkedHashSet<>(split(LinkKeys.codeOf(key)));
    words.addAll(split(terms.url()));
    words.addAll(split(requireNonNullElse(labels.title(), "")));
    if (labels.note() != null) {
      words.addAll(splitAny(labels.note(), Integer.MAX_VALUE));
    }
    labels.tags().forEach(tag -> words.add(tagMarker(tag)));
    words.add(DOMAIN + LinkKeys.domainOf(key));
    words.add(expiryMarker(terms.expiresAt()));
    if (blocked) {
      words.add(BLOCKED_MARKER);
    }
    if (terms.isSwitchedOff() || terms.startsAt() != null) {
      words.add(PAUSED_MARKER);
    }
    if (terms.maxClicks() != null) {
      words.add(LIMITED_MARKER);
    }
    return END + String.join(END, words) + END;
  }

  /** Whether a search that found a link would have done so without its note. */
  public static boolean findsWithoutNote(String typed, Link link) {
    if (link.labels().note() == null) {
      return true;
    }
    List<String> words =
        listOf(
            of(
                LinkKeys.of(link.domain(), link.code()),
                link.terms(),
                link.labels().withNote(null),
                link.blocked()));
    return termsIn(typed).stream()
        .allMatch(
            term ->
                term.anyOf().stream().anyMatch(range -> words.stream().anyMatch(range::contains)));
  }

  /** A link's words, each with the mark of its end. */
  public static List<String> listOf(String words) {
    return words.lines().skip(1).map(word -> word + END).toList();
  }

  /** A range for each word that was typed, the longest and so likely the rarest first. */
  public static List<Range> prefixesIn(String typed) {
    return split(typed).stream()
        .sorted(Comparator.comparingInt(String::length).reversed())
        .map(Range::startingWith)
        .toList();
  }

  /**
   * What a link needs in order to be found by some text: each word typed starts a word or a tag of
   * the link, or else all of the text starts a tag.
   */
  public static List<Term> termsIn(String typed) {
    List<Range> asTag =
        typed.length() > LinkLabels.LONGEST_TAG || typed.chars().anyMatch(Character::isISOControl)
            ? List.of()
            : List.of(Range.startingWith(tagMarker(typed)));
    List<Term> terms =
        prefixesIn(typed).stream()
            .map(
                word ->
                    new Term(
                        Stream.concat(
                                Stream.of(word, Range.startingWith(TAG + word.from())),
                                asTag.stream())
                            .distinct()
                            .toList()))
            .toList();
    return terms.isEmpty() ? List.of(asTag.isEmpty() ? NOTHING : new Term(asTag)) : terms;
  }

  public static Term tagged(String tag) {
    return Term.only(tagMarker(tag));
  }

  public static Term onDomain(String domain) {
    return Term.only(DOMAIN + domain);
  }

  /** Links that expire on the day of a time, or before. */
  static Range expiringBy(Instant time) {
    return new Range(EXPIRY, Range.only(expiryMarker(time)).to());
  }

  /** Links that expire on the day of a time, or later. */
  static Range expiringFrom(Instant time) {
    return new Range(expiryMarker(time), Range.startingWith(EXPIRY).to());
  }

  private static String tagMarker(String tag) {
    return TAG + UCharacter.foldCase(Normalizer.normalize(tag.strip(), Normalizer.Form.NFC), true);
  }

  private static String expiryMarker(Instant time) {
    return EXPIRY
        + DateTimeFormatter.BASIC_ISO_DATE.format(LocalDate.ofInstant(time, ZoneOffset.UTC));
  }

  static List<String> split(String text) {
    boolean isPlain = true;
    for (int i = 0; isPlain && i < text.length(); i++) {
      isPlain = text.charAt(i) < 0x80 && text.charAt(i) != '%';
    }
    return isPlain ? splitPlain(text) : splitAny(text);
  }

  /** ASCII with no escape, as nearly every row of an import is, needs none of the patterns. */
  private static List<String> splitPlain(String text) {
    Matcher scheme = SCHEME.matcher(text);
    String lower = text.toLowerCase(Locale.ROOT);
    Set<String> words = new LinkedHashSet<>();
    int start = scheme.lookingAt() ? scheme.end() : 0;
    for (int end = start; end <= lower.length() && words.size() < MOST_WORDS; end++) {
      if (end == lower.length() || !Character.isLetterOrDigit(lower.charAt(end))) {
        if (end > start) {
          words.add(cut(lower.substring(start, end)));
        }
        start = end + 1;
      }
    }
    return List.copyOf(words);
  }

  static List<String> splitAny(String text) {
    return splitAny(text, MOST_WORDS);
  }

  private static List<String> splitAny(String text, int most) {
    String decoded =
        ESCAPES
            .matcher(SCHEME.matcher(text).replaceFirst(""))
            .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
    return WORD.matcher(folded(decoded))
        .results()
        .map(MatchResult::group)
        .map(SearchWords::cut)
        .distinct()
        .limit(most)
        .toList();
  }

  private static String folded(String text) {
    if (text.chars().allMatch(c -> c < 0x80)) {
      return text.toLowerCase(Locale.ROOT);
    }
    String decomposed =
        Normalizer.normalize(PILED_MARKS.matcher(text).replaceAll(""), Normalizer.Form.NFKD);
    return UCharacter.foldCase(ACCENTS.matcher(decomposed).replaceAll(""), true);
  }

  private static String cut(String word) {
    return word.codePointCount(0, word.length()) <= LONGEST_WORD
        ? word
        : word.substring(0, word.offsetByCodePoints(0, LONGEST_WORD));
  }
}
