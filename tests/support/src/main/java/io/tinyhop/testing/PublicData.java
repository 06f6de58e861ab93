package io.tinyhop.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** Test data that others made, kept beside the checkout rather than in it. */
public final class PublicData {
  private PublicData() {}

  /** Skips the calling test, with the reason, when the file is absent. */
  public static Path file(String name) {
    Path file = Checkout.root().resolveSibling("shared/data").resolve(name);
    Assumptions.assumeTrue(Files.exists(file), () -> "There is no " + file);
    return file;
  }
}
