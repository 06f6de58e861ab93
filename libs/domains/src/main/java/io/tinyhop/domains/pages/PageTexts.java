package io.tinyhop.domains.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The words of the visitors' pages in each language: Tinyhop's own, and over them the operator's
 * files.
 */
@Singleton
public class PageTexts {
  public static final String USUAL_LANGUAGE = "en";
  static final List<String> BUILT_IN = List.of(USUAL_LANGUAGE, "de", "fr", "es", "pt", "ja");

  private static final Logger LOG = Logger.getLogger(PageTexts.class);
  private static final Pattern FILE_NAME =
      Pattern.compile("([a-z]{2,3}(?:-[a-z0-9]{2,8})*)\\.properties");

  /** Of an Accept-Language header. Reading no further bounds the work. */
  private static final int MOST_WISHES = 12;

  /** Every text in one language. */
  public record Words(String language, Map<String, String> texts) {
    String get(String key) {
      return requireNonNull(texts.get(key), key);
    }
  }

  private final Map<String, Words> byLanguage = new TreeMap<>();

  public PageTexts(@ConfigProperty(name = "tinyhop.texts-folder") Optional<String> folder) {
    BUILT_IN.forEach(language -> byLanguage.put(language, new Words(language, builtIn(language))));
    folder.map(Path::of).ifPresent(this::readFiles);
  }

  public Set<String> languages() {
    return byLanguage.keySet();
  }

  /** The first language of an Accept-Language header that there is, or else the domain's. */
  public Words choose(@Nullable String accepted, @Nullable String ofDomain) {
    String wishes =
        Stream.of(requireNonNullElse(accepted, "").split(",", MOST_WISHES + 1))
            .limit(MOST_WISHES)
            .filter(wish -> wish.length() < 40)
            .collect(Collectors.joining(","));
    String wished;
    try {
      wished = Locale.lookupTag(Locale.LanguageRange.parse(wishes), languages());
    } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      wished = null;
    }
    return Stream.of(wished, ofDomain, USUAL_LANGUAGE)
        .filter(Objects::nonNull)
        .map(byLanguage::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }

  /** A language comes before its regions, so that a region's file need only have what differs. */
  private void readFiles(Path folder) {
    Map<String, Path> files = new TreeMap<>();
    try (Stream<Path> listed = Files.list(folder)) {
      listed.forEach(
          file -> {
            String name = file.getFileName().toString().toLowerCase(Locale.ROOT).replace('_', '-');
            Matcher language = FILE_NAME.matcher(name);
            if (language.matches()) {
              files.put(language.group(1), file);
            } else if (!name.startsWith(".")) {
              LOG.warnf(
                  "%s is not read, as it is not named like nl.properties or pt-BR.properties",
                  file);
            }
          });
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "TINYHOP_TEXTS_DIR must name a folder that can be read: " + e, e);
    }
    files.forEach(this::readFile);
  }

  private void readFile(String language, Path file) {
    Map<String, String> texts = new HashMap<>(choose(language, null).texts());
    try {
      parse(Files.readString(file))
          .forEach(
              (key, text) -> {
                if (texts.replace(key, text) == null) {
                  LOG.warnf("%s has %s, which is no text of any page", file, key);
                }
              });
    } catch (IOException | IllegalArgumentException e) {
      throw new IllegalArgumentException(file + " must be a properties file in UTF-8: " + e, e);
    }
    byLanguage.put(language, new Words(language, texts));
  }

  static Map<String, String> builtIn(String language) {
    try {
      return parse(resource(language + ".properties"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String resource(String name) {
    try (InputStream stream = requireNonNull(PageTexts.class.getResourceAsStream(name))) {
      // A browser hashes a style with bare line feeds, whatever a checkout made of them.
      return new String(stream.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, String> parse(String file) throws IOException {
    var properties = new Properties();
    properties.load(new StringReader(file.replace("\uFEFF", "")));
    return properties.stringPropertyNames().stream()
        .collect(Collectors.toMap(key -> key, properties::getProperty));
  }
}
