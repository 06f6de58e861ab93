package io.tinyhop.link.create;

import io.tinyhop.http.Problem;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a title and tags. */
public final class LabelRules {
  private static final int LONGEST_TITLE = 500;
  private static final int LONGEST_TAG = 100;
  private static final int MOST_TAGS = 50;

  private LabelRules() {}

  public static @Nullable String title(@Nullable String title) {
    if (title == null || title.isBlank()) {
      return null;
    } else if (title.length() > LONGEST_TITLE) {
      throw Problem.invalid("title", "must have at most " + LONGEST_TITLE + " characters");
    }
    return title.strip();
  }

  public static List<String> tags(@Nullable List<@Nullable String> tags) {
    if (tags == null) {
      return List.of();
    } else if (tags.size() > MOST_TAGS) {
      throw Problem.invalid("tags", "must be at most " + MOST_TAGS);
    }
    Set<String> distinct = new LinkedHashSet<>();
    for (String tag : tags) {
      if (tag == null
          || tag.isBlank()
          || tag.length() > LONGEST_TAG
          || tag.chars().anyMatch(Character::isISOControl)) {
        throw Problem.invalid(
            "tags", "must each have 1 to " + LONGEST_TAG + " characters, and no control character");
      }
      distinct.add(tag.strip());
    }
    return List.copyOf(distinct);
  }
}
