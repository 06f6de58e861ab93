package io.tinyhop.heavy;

import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.properties.HasAnnotations;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.tinyhop.openapi.ApiDocument;
import io.tinyhop.testing.Checkout;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A method and a path that a service answers. A path's parameters have only their names. */
record Route(String method, String path) {
  private static final String REST = "jakarta.ws.rs.";

  /** Those that change the least come first. */
  private static final List<String> METHODS =
      List.of("GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE");

  /**
   * From the compiled classes, and from the OpenAPI document for redirect-service, which has no
   * annotations.
   */
  static List<Route> all(ApiDocument document) {
    Stream<Route> annotated =
        new ClassFileImporter()
                .importPaths(
                    Stream.of("auth-service", "link-service")
                        .map(module -> Checkout.root().resolve(module + "/target/classes"))
                        .toList())
                .stream()
                .flatMap(type -> type.getMethods().stream())
                .flatMap(Route::servedBy);
    return Stream.concat(
            annotated,
            document.operations().stream()
                .map(operation -> new Route(operation.method(), operation.path())))
        .distinct()
        .sorted(
            Comparator.comparingInt((Route route) -> METHODS.indexOf(route.method()))
                .thenComparing(Route::path))
        .toList();
  }

  private static Stream<Route> servedBy(JavaMethod method) {
    String path =
        ("/" + pathOf(method.getOwner()) + "/" + pathOf(method))
            .replaceAll("/+", "/")
            .replaceAll("/$|:[^}]*", "");
    return METHODS.stream()
        .filter(verb -> method.isAnnotatedWith(REST + verb))
        .map(verb -> new Route(verb, path));
  }

  private static String pathOf(HasAnnotations<?> element) {
    return element.getAnnotations().stream()
        .filter(annotation -> annotation.getRawType().getName().equals(REST + "Path"))
        .map(annotation -> annotation.get("value").orElseThrow().toString())
        .findAny()
        .orElse("");
  }

  @Override
  public String toString() {
    return method + " " + path;
  }
}
