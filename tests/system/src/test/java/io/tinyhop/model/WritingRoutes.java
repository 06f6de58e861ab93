package io.tinyhop.model;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.properties.HasAnnotations;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.tinyhop.openapi.ApiDocument;
import io.tinyhop.testing.Checkout;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The routes that write, from the services' classes and the OpenAPI document. */
final class WritingRoutes {
  private static final List<String> METHODS = List.of("POST", "PUT", "PATCH", "DELETE");

  /** Those that no step calls, each as a pattern with its reason. */
  static final Map<String, String> EXCEPTIONS =
      Map.ofEntries(
          Map.entry(
              "POST /api/(signup|signin|session|signout|admin/users)",
              "makes an account or a session, which each world does before its first step, or ends one"),
          Map.entry(
              "POST /api/(oidc|password-resets|email-confirmations)(/.*)?",
              "needs a provider or a mail server"),
          Map.entry(
              "PATCH /api/(me|teams/\\{})",
              "changes a name, one's own password, a mail address or a provider's group"),
          Map.entry("PUT /api/me/click-log", "chooses where the log is stored, not what it holds"),
          Map.entry(
              "POST /api/webhooks/.*/retry",
              "sends again what has failed, and the receivers here do not fail"),
          Map.entry("(PUT|PATCH|DELETE) /\\{}", "is a visit with another method"),
          Map.entry(
              "\\w+ /api/admin/(throttles|budgets)/.*", "sets limits, which belong to promise 9"),
          Map.entry("DELETE /api/admin/domains/\\{}", "would take the domain from the next world"),
          Map.entry(
              "\\w+ /api/admin/domains/\\{}/(files/.*|certificate)|PATCH /rest/v3/domains/redirects",
              "changes what a domain serves where there is no link"),
          Map.entry("POST /api/links/\\{}/destination", "only tries rules out"),
          Map.entry(
              "\\w+ /api/me/second-factor",
              "changes how a session is opened, which each world does before its first step"),
          Map.entry(
              "POST /api/reports|DELETE /api/admin/reports/\\{}",
              "changes no link, and nobody's access"),
          Map.entry("POST /api/imports/pull", "is an import whose file another server gives"),
          Map.entry("DELETE /rest/v3/visits/orphan", "forgets the visits that found no link"));

  private WritingRoutes() {}

  static Set<String> all() {
    var routes = new TreeSet<String>();
    ApiDocument.current().operations().stream()
        .filter(operation -> METHODS.contains(operation.method()))
        .forEach(operation -> routes.add(operation.toString()));
    List<Path> folders =
        Stream.of("auth-service", "link-service", "redirect-service")
            .map(service -> Checkout.root().resolve(service + "/target/classes"))
            .toList();
    for (JavaClass type : new ClassFileImporter().importPaths(folders)) {
      for (JavaMethod method : type.getMethods()) {
        METHODS.stream()
            .filter(verb -> method.isAnnotatedWith("jakarta.ws.rs." + verb))
            .forEach(
                verb ->
                    routes.add(
                        verb
                            + " "
                            + ("/" + pathOf(type) + "/" + pathOf(method))
                                .replaceAll("/+", "/")
                                .replaceAll("/$", "")));
      }
    }
    return routes.stream()
        .map(route -> route.replaceAll("\\{[^}]*}", "{}").replace("/rest/v{}", "/rest/v3"))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static String pathOf(HasAnnotations<?> element) {
    return element
        .tryGetAnnotationOfType("jakarta.ws.rs.Path")
        .flatMap(path -> path.get("value"))
        .map(Object::toString)
        .orElse("");
  }
}
