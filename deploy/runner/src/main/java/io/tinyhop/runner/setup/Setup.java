package io.tinyhop.runner.setup;

import io.tinyhop.runner.Flags;
import io.tinyhop.runner.SettingsFile;
import io.tinyhop.servers.Home;
import io.tinyhop.servers.StackException;
import java.io.Console;
import java.io.IOException;
import java.net.IDN;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The command setup: writes the settings of a public server, from flags or from answers. */
public final class Setup {

  private static final String USAGE =
      "setup [--domain NAME] [--email ADDRESS] [--admin-password-file FILE] [--code-length 4-16] [--code-alphabet base62|readable]";
  private static final Pattern DOMAIN =
      Pattern.compile("([a-z0-9]([a-z0-9-]*[a-z0-9])?\\.)+[a-z][a-z0-9-]*");

  private final Home home;
  private final Map<String, String> flags;

  public Setup(Home home, List<String> arguments) {
    this.home = home;
    flags =
        Flags.of(
            arguments,
            USAGE,
            "--domain",
            "--email",
            "--admin-password-file",
            "--code-length",
            "--code-alphabet");
  }

  public void run() throws IOException {
    Path file = SettingsFile.in(home.root()).file();
    if (Files.exists(file)) {
      throw new StackException(file + " exists already. Edit it, or remove it to start again.");
    }
    String domain =
        answer(
            "--domain",
            "The domain of your short links, such as go.example.org: ",
            Setup::domainOf);
    String email =
        answer(
            "--email",
            "A contact address for Let's Encrypt, whose terms you accept by giving it: ",
            Setup::emailOf);
    String length =
        choice(
            "--code-length",
            "9",
            "[4-9]|1[0-6]",
            "from 4 to 16",
            "How long should generated codes be? Short ones are easier to type, and to guess");
    String alphabet =
        choice(
            "--code-alphabet",
            "base62",
            "base62|readable",
            "base62 or readable",
            "Should they have all letters and digits (base62), or only those that can be read aloud (readable)?");
    Path password =
        Home.writeSecret(home.data("auth-service").resolve("admin-password"), password());
    Home.writeSecret(
        file,
        """
        # Every setting is in docs/settings.md. Restart Tinyhop after a change.
        TINYHOP_BASE_URL=https://%s
        TINYHOP_LISTEN=0.0.0.0
        TINYHOP_PORT=80
        TINYHOP_TLS_PORT=443
        TINYHOP_ACME_EMAIL=%s

        TINYHOP_SIGNUP=closed
        TINYHOP_ADMIN_USERNAME=admin
        TINYHOP_ADMIN_PASSWORD_FILE="%s"
        TINYHOP_STORE_PASSWORD=%s
        TINYHOP_CODE_LENGTH=%s
        TINYHOP_CODE_ALPHABET=%s

        # On the same disk at first. Choose another, or s3://bucket/folder.
        TINYHOP_BACKUP_TO="%s"
        TINYHOP_BACKUP_SCHEDULE="0 2 * * *"
        TINYHOP_BACKUP_KEEP=7

        # With on, Tinyhop fetches DB-IP's free database each month, and shows visitors' countries.
        TINYHOP_COUNTRY_DOWNLOAD=off
        """
            .formatted(
                domain,
                email,
                password,
                Home.randomSecret(),
                length,
                alphabet,
                home.root().resolve("backups")));
    System.out.printf(
        """
        Wrote %s

        Point %s at this server, and start Tinyhop for good:

          ./tinyhop service > tinyhop.service
          sudo cp tinyhop.service /etc/systemd/system/    # as a user who may
          sudo systemctl enable --now tinyhop

        Then run ./tinyhop doctor, and sign in as admin at https://%s/app/
        """,
        file, domain, domain);
  }

  private String answer(String flag, String question, UnaryOperator<String> check) {
    String given = flags.get(flag);
    return given != null
        ? check.apply(given)
        : untilAccepted(() -> check.apply(typed(terminal(flag).readLine("%s", question))));
  }

  /** Not asked of a script, nor of someone who has given all else as flags. */
  private String choice(
      String flag, String usual, String pattern, String expected, String question) {
    if (!flags.containsKey(flag)
        && (console().isEmpty()
            || flags
                .keySet()
                .containsAll(List.of("--domain", "--email", "--admin-password-file")))) {
      return usual;
    }
    return answer(
        flag,
        question + " [" + usual + "]: ",
        typed -> {
          String chosen = typed.isBlank() ? usual : typed.strip().toLowerCase(Locale.ROOT);
          if (!chosen.matches(pattern)) {
            throw new StackException(
                "The " + flag.substring(2).replace('-', ' ') + " must be " + expected + ".");
          }
          return chosen;
        });
  }

  private String password() {
    String file = flags.get("--admin-password-file");
    if (file != null) {
      try {
        return passwordOf(Files.readString(Path.of(file)).replace("\uFEFF", "").strip());
      } catch (IOException e) {
        throw new StackException("Cannot read " + file + " as text in UTF-8.");
      }
    }
    return untilAccepted(
        () -> {
          String first = passwordOf(hidden("A password for the user admin: "));
          if (!first.equals(hidden("The same again: "))) {
            throw new StackException("The two differ.");
          }
          return first;
        });
  }

  private static String hidden(String question) {
    char[] typed = terminal("--admin-password-file").readPassword("%s", question);
    return typed(typed == null ? null : new String(typed));
  }

  private static String untilAccepted(Supplier<String> question) {
    for (int tries = 1; ; tries++) {
      try {
        return question.get();
      } catch (StackException e) {
        if (tries == 3 || console().isEmpty()) {
          throw e;
        }
        System.out.println(e.getMessage());
      }
    }
  }

  private static Console terminal(String flag) {
    return console()
        .orElseThrow(
            () -> new StackException("There is no terminal to ask on, so give " + flag + "."));
  }

  private static Optional<Console> console() {
    return Optional.ofNullable(System.console()).filter(Console::isTerminal);
  }

  private static String typed(@Nullable String line) {
    if (line == null) {
      throw new StackException("Nothing was typed.");
    }
    return line;
  }

  private static String domainOf(String typed) {
    String name = typed.strip().toLowerCase(Locale.ROOT).replaceAll("^https?://|\\.?/?$", "");
    try {
      name = IDN.toASCII(name);
    } catch (IllegalArgumentException _) {
      name = "";
    }
    if (name.length() > 253 || !DOMAIN.matcher(name).matches()) {
      throw new StackException(
          "The domain must be a name such as go.example.org, with no port or path.");
    }
    return name;
  }

  private static String emailOf(String typed) {
    if (!typed.strip().matches("[\\w.+-]+@[\\w-]+(\\.[\\w-]+)+")) {
      throw new StackException("The contact must be an address such as ops@example.org.");
    }
    return typed.strip();
  }

  private static String passwordOf(String typed) {
    int length = typed.codePointCount(0, typed.length());
    if (length < 8 || length > 128 || !typed.equals(typed.strip())) {
      throw new StackException(
          "The password must have 8 to 128 characters, and no space at either end.");
    }
    return typed;
  }
}
