package io.tinyhop.link.parts.fields;

import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.SearchWords;
import io.tinyhop.service.problems.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a title, a note and tags. */
public final class LabelRules {
  private static final int LONGEST_TITLE = 500;

  private static final int LONGEST_NOTE = 2000;
  private static final int MOST_TAGS = 50;
  private static final String TAG_RULE =
      "1 to " + LinkLabels.LONGEST_TAG + " characters, and no control character";
  private static final Pattern CONTROLS = Pattern.compile("\\p{Cc}");

  private LabelRules() {}

  public static @Nullable String title(@Nullable String title) {
    return text("title", title, LONGEST_TITLE);
  }

  static @Nullable String note(@Nullable String note) {
    return text("note", note, LONGEST_NOTE);
  }

  /** Null for one that is blank. */
  static @Nullable String text(String field, @Nullable String text, int longest) {
    if (text == null || text.isBlank()) {
      return null;
    } else if (text.length() > longest) {
      throw Problem.invalid(field, "must have at most " + longest + " characters");
    }
    return text.strip();
  }

  /** A refusal names {@code field}. */
  public static List<String> tags(String field, @Nullable List<? extends @Nullable String> tags) {
    if (tags == null) {
      return List.of();
    } else if (tags.size() > MOST_TAGS) {
      throw Problem.invalid(field, "must be at most " + MOST_TAGS);
    }
    List<String> checked = new ArrayList<>();
    for (String tag : tags) {
      if (tag == null || !isTag(tag)) {
        throw Problem.invalid(field, "must each have " + TAG_RULE);
      }
      checked.add(tag.strip());
    }
    return distinct(checked.stream());
  }

  /** Of tags that differ only in letter case, the first stays. */
  public static List<String> distinct(Stream<String> tags) {
    Set<SearchWords.Term> seen = new HashSet<>();
    return tags.filter(tag -> seen.add(SearchWords.tagged(tag))).toList();
  }

  public static String tag(String field, @Nullable String tag) {
    if (tag == null || !isTag(tag)) {
      throw Problem.invalid(field, "must have " + TAG_RULE);
    }
    return tag.strip();
  }

  private static boolean isTag(String text) {
    return !text.isBlank()
        && text.length() <= LinkLabels.LONGEST_TAG
        && text.chars().noneMatch(Character::isISOControl);
  }

  /** As much of the labels as the limits allow. */
  public static LinkLabels fitted(LinkLabels labels) {
    return labels
        .withTitle(labels.title() == null ? null : cut(labels.title(), LONGEST_TITLE))
        .withNote(labels.note() == null ? null : cut(labels.note(), LONGEST_NOTE))
        .withTags(
            distinct(
                    labels.tags().stream()
                        .map(
                            tag ->
                                cut(
                                    CONTROLS.matcher(tag).replaceAll(" ").strip(),
                                    LinkLabels.LONGEST_TAG))
                        .filter(tag -> !tag.isEmpty()))
                .stream()
                .limit(MOST_TAGS)
                .toList());
  }

  /** Never between the two halves of a character. */
  public static String cut(String text, int longest) {
    return text.length() <= longest
        ? text
        : text.substring(
                0, Character.isHighSurrogate(text.charAt(longest - 1)) ? longest - 1 : longest)
            .strip();
  }
}
