package io.tinyhop.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Finds the settings that each part of Tinyhop reads, in what is shipped. */
final class SettingNames {
  static final List<String> SERVICES =
      List.of("auth-service", "link-service", "redirect-service", "counter-worker", "expiry-job");

  private static final Pattern EXPANDED = Pattern.compile("\\$\\{?(TINYHOP_[A-Z0-9_]+)");
  private static final Pattern QUOTED = Pattern.compile("\"(TINYHOP_[A-Z0-9_]*[A-Z0-9])\"");
  private static final List<String> CONFIGURATION =
      List.of("application.properties", "META-INF/microprofile-config.properties");

  private SettingNames() {}

  static Set<String> readByService(String service) throws IOException {
    var names = new TreeSet<String>();
    for (Path jar : files(service + "/target/quarkus-app", "**/{app/,io.tinyhop.}*.jar")) {
      try (var contents = FileSystems.newFileSystem(jar)) {
        for (String file : CONFIGURATION) {
          if (Files.exists(contents.getPath(file))) {
            var properties = new Properties();
            try (var reader = Files.newBufferedReader(contents.getPath(file), UTF_8)) {
              properties.load(reader);
            }
            names.addAll(matches(EXPANDED, properties.values().toString()));
          }
        }
      }
    }
    return names;
  }

  /** For shell scripts, and for Compose files, which borrow their syntax. */
  static Set<String> expandedIn(String file) throws IOException {
    String text = Files.readString(Checkout.root().resolve(file));
    return matches(EXPANDED, text.replaceAll("(?m)^\\s*#.*$", ""));
  }

  static Set<String> namedByRunner() throws IOException {
    var names = new TreeSet<String>();
    for (Path source : files("deploy/runner/src/main", "**.java")) {
      // The manual lists a setting once, and says of all that a file can stand in.
      matches(QUOTED, Files.readString(source))
          .forEach(name -> names.add(name.replaceFirst("_FILE$", "")));
    }
    return names;
  }

  static Set<String> matches(Pattern pattern, String text) {
    return new TreeSet<>(pattern.matcher(text).results().map(match -> match.group(1)).toList());
  }

  private static List<Path> files(String folder, String glob) throws IOException {
    try (var all = Files.walk(Checkout.root().resolve(folder))) {
      return all.filter(FileSystems.getDefault().getPathMatcher("glob:" + glob)::matches).toList();
    }
  }
}
