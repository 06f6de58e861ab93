package io.tinyhop.link.adapters.imports.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Optional;

/**
 * What the caller has said about how a file is written.
 *
 * @param separator one of {@link #SEPARATORS}, or {@link #NO_SEPARATOR}
 * @param table which of a dump's installations
 * @param trustsHyperlinks whether a cell that shows one URL and links to another means the latter
 */
public record Hints(
    Charset charset,
    Optional<String> separator,
    Optional<String> sheet,
    Optional<String> table,
    Optional<Boolean> takesHiddenRows,
    Optional<Boolean> trustsHyperlinks) {
  public static final Hints NONE =
      new Hints(
          UTF_8,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty());
  public static final String NO_SEPARATOR = "none";
  public static final Map<String, Character> SEPARATORS =
      ImmutableMap.of("tab", '\t', "semicolon", ';', "comma", ',', "bar", '|');
}
