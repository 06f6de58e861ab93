package io.tinyhop.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A module and its compiled main classes. */
record MavenModule(String path, Path classFolder, JavaClasses classes) {
  /** Read from the root pom, so that a new module falls under the rules by itself. */
  static final List<MavenModule> ALL =
      Pattern.compile("<module>(.+)</module>")
          .matcher(rootPom())
          .results()
          .map(match -> match.group(1))
          .filter(path -> Files.exists(Checkout.root().resolve(path).resolve("src/main/java")))
          .map(MavenModule::load)
          .toList();

  boolean isService() {
    return Files.exists(
        Checkout.root().resolve(path).resolve("src/main/resources/application.properties"));
  }

  @Override
  public String toString() {
    return path;
  }

  private static MavenModule load(String path) {
    Path classes = Checkout.root().resolve(path).resolve("target/classes");
    assertThat(classes).as("%s must be compiled first", path).isDirectory();
    return new MavenModule(path, classes, new ClassFileImporter().importPath(classes));
  }

  private static String rootPom() {
    try {
      return Files.readString(Checkout.root().resolve("pom.xml"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
