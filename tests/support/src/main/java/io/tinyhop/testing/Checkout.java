package io.tinyhop.testing;

import java.nio.file.Path;
import java.util.Objects;

/** The project's own files. */
public final class Checkout {
  private Checkout() {}

  public static Path root() {
    String root =
        Objects.requireNonNull(
            System.getProperty("tinyhop.checkout"),
            "Set the system property tinyhop.checkout to the project's folder");
    return Path.of(root).toAbsolutePath().normalize();
  }
}
