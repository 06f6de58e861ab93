package io.tinyhop.redirect.pages;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.Startup;
import io.tinyhop.domains.DomainFile;
import io.tinyhop.domains.Domains;
import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.domains.pages.Html;
import io.tinyhop.domains.pages.PageKind;
import io.tinyhop.domains.pages.PageTexts;
import io.tinyhop.domains.pages.VisitorPages;
import io.tinyhop.links.domains.DomainTable;
import io.tinyhop.links.rules.Queries;
import io.tinyhop.redirect.resolve.KnownDomains;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Sends the pages of the domain that a request names. */
@Startup // So that a fault in the operator's texts shows at once.
@Singleton
public class Pages {
  /** After which a page goes out with no logo. */
  private static final long LOGO_WAIT_MILLIS = 200;

  private final KnownDomains domains;
  private final ServedFiles files;
  private final PageTexts texts;

  Pages(KnownDomains domains, ServedFiles files, PageTexts texts) {
    this.domains = domains;
    this.files = files;
    this.texts = texts;
  }

  /** The response has its status already. */
  public void send(HttpServerRequest request, Function<VisitorPages, Html> page) {
    DomainTable table = domains.current();
    Domain domain =
        table == null
            ? Domain.named(Domains.DEFAULT)
            : table.serving(request.getHeader(HttpHeaders.HOST));
    PageTexts.Words words =
        texts.choose(request.getHeader(HttpHeaders.ACCEPT_LANGUAGE), domain.language());
    if (domain.brand() == null) {
      send(request.response(), page.apply(new VisitorPages(null, null, words)));
      return;
    }
    CompletableFuture<Boolean> hasLogo =
        files
            .read(domain.name(), DomainFile.LOGO)
            .thenApply(Optional::isPresent)
            .completeOnTimeout(false, LOGO_WAIT_MILLIS, TimeUnit.MILLISECONDS);
    var _ =
        Future.fromCompletionStage(hasLogo, Vertx.currentContext())
            .otherwise(false)
            .onSuccess(
                has ->
                    send(
                        request.response(),
                        page.apply(
                            new VisitorPages(
                                domain.brand(), has ? VisitorPages.LOGO_PATH : null, words))));
  }

  public static void send(HttpServerResponse response, Html page) {
    response
        .putHeader(HttpHeaders.CACHE_CONTROL, "no-store")
        .putHeader(HttpHeaders.CONTENT_TYPE, "text/html; charset=utf-8")
        .putHeader("Content-Security-Policy", page.policy())
        .end(page.text());
  }

  public void sendRefusal(HttpServerRequest request, Problem problem, int status) {
    PageKind kind = kindOf(problem.type());
    send(
        request,
        pages ->
            kind == PageKind.REFUSED
                ? pages.refusal(status, problem.detail())
                : pages.refusal(kind, status, request.uri()));
  }

  /** Its form posts to link-service, which sends the visitor back here with the {@code outcome}. */
  public void sendReport(HttpServerRequest request, String origin) {
    Map<String, List<String>> query = Queries.parse(requireNonNullElse(request.query(), ""));
    String outcome = query.getOrDefault("outcome", List.of("")).getFirst();
    String path = query.getOrDefault("path", List.of("")).getFirst();
    send(
        request,
        pages ->
            switch (outcome) {
              case "sent" -> pages.refusal(PageKind.REPORTED, 202, "");
              case "throttled" -> pages.refusal(PageKind.THROTTLED, 429, "");
              case "unavailable" -> pages.refusal(PageKind.UNAVAILABLE, 503, "");
              default ->
                  pages.report(
                      path.startsWith("/") ? origin + path : "", outcome.equals("incomplete"));
            });
  }

  private static PageKind kindOf(ProblemType type) {
    return switch (type) {
      case NOT_FOUND -> PageKind.UNKNOWN;
      case EXPIRED -> PageKind.EXPIRED;
      case DISABLED -> PageKind.DISABLED;
      case USED_UP -> PageKind.USED_UP;
      case DELETED -> PageKind.DELETED;
      case BLOCKED -> PageKind.BLOCKED;
      case PASSWORD_REQUIRED -> PageKind.PASSWORD;
      case WRONG_PASSWORD -> PageKind.WRONG_PASSWORD;
      case UNAUTHENTICATED -> PageKind.SIGN_IN;
      case FORBIDDEN -> PageKind.NOT_SHARED;
      case THROTTLED -> PageKind.THROTTLED;
      case UNAVAILABLE, INTERNAL -> PageKind.UNAVAILABLE;
      default -> PageKind.REFUSED;
    };
  }
}
