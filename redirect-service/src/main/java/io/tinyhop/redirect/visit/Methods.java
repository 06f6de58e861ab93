package io.tinyhop.redirect.visit;

import io.tinyhop.links.LinkTerms;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.vertx.core.http.HttpMethod;
import java.util.Set;

/** The HTTP methods that a link takes. */
final class Methods {

  static final String OF_EVERY_LINK = "GET, HEAD, OPTIONS";
  static final String ALL = OF_EVERY_LINK + ", POST, PUT, PATCH, DELETE";

  private static final Set<HttpMethod> PASSED_ON =
      Set.of(HttpMethod.POST, HttpMethod.PUT, HttpMethod.PATCH, HttpMethod.DELETE);

  private Methods() {}

  static boolean reads(HttpMethod method) {
    return method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD);
  }

  /** Whether the link's status has a client repeat this method, body and all. */
  static boolean isPassedOn(HttpMethod method, LinkTerms terms) {
    return PASSED_ON.contains(method)
        && (terms.redirectStatus() == 307 || terms.redirectStatus() == 308);
  }

  /** As the Allow header lists them. */
  static String allowedBy(LinkTerms terms) {
    if (isPassedOn(HttpMethod.POST, terms)) {
      return ALL;
    }
    return terms.passwordHash() == null ? OF_EVERY_LINK : OF_EVERY_LINK + ", POST";
  }

  static Problem refusal() {
    return ProblemType.METHOD_NOT_ALLOWED.because(
        "Follow this link with GET. Only a 307 or 308 link passes on POST, PUT, PATCH and DELETE.");
  }
}
