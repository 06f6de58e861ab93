package io.tinyhop.service.settings;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/** Gives {@code TINYHOP_X} the text of the file that {@code TINYHOP_X_FILE} names. */
public final class SecretFiles implements ConfigSource {
  private static final int ABOVE_THE_ENVIRONMENT = 310;

  private final Map<String, String> environment;

  public SecretFiles() {
    this(System.getenv());
  }

  SecretFiles(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public @Nullable String getValue(String name) {
    String file = name.startsWith("TINYHOP_") ? environment.get(name + "_FILE") : null;
    if (file == null || file.isEmpty()) {
      return null;
    }
    try {
      // Escaped, so that a secret is never read as a reference to another setting.
      return Files.readString(Path.of(file)).strip().replace("$", "\\$");
    } catch (IOException e) {
      throw new UncheckedIOException(name + "_FILE names " + file + ", which cannot be read", e);
    }
  }

  /** None, which keeps secrets out of every listing of the configuration. */
  @Override
  public Set<String> getPropertyNames() {
    return Set.of();
  }

  @Override
  public int getOrdinal() {
    return ABOVE_THE_ENVIRONMENT;
  }

  @Override
  public String getName() {
    return "secret files";
  }
}
