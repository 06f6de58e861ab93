package io.tinyhop.heavy;

import static io.tinyhop.heavy.Call.SEVERAL;
import static io.tinyhop.heavy.HeavyAccount.LARGEST;
import static io.tinyhop.heavy.HeavyLinks.COMMON_TAG;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Team;
import io.tinyhop.openapi.ApiDocument;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The heaviest ways to call each route. One that is not named here gets the OpenAPI document's
 * example and the largest page, and fails the test unless that is answered.
 */
final class Calls {
  /** In this order, after all the others, as each takes away what those need. */
  static final List<String> LAST =
      List.of(
          "POST /api/transfers", "DELETE /api/teams/{id}", "POST /api/signout", "DELETE /api/me");

  private final String widestRange =
      "?interval=hour&from=" + LocalDate.now(ZoneOffset.UTC).minusDays(400);

  private final HeavyAccount heavy;
  private final Client anyone;
  private final String adminToken;
  private final String receiver;
  private final ApiDocument document;

  Calls(
      HeavyAccount heavy, Client anyone, String adminToken, String receiver, ApiDocument document) {
    this.heavy = heavy;
    this.anyone = anyone;
    this.adminToken = adminToken;
    this.receiver = receiver;
    this.document = document;
  }

  /** It first makes whatever the route is to act on. */
  List<Call> of(Route route) {
    Call usual = usual(route);
    String path = usual.target().apply(0).replaceFirst("\\?.*", "");
    Function<String, Call> asking = query -> usual.at(_ -> path + query).times(SEVERAL);
    String yourls = "signature=" + heavy.key + "&format=xml&action=stats&limit=1000&filter=";
    return switch (route.toString()) {
      case "GET /api/links" ->
          Stream.of("", "&sort=title", "&sort=clicks", "&q=finest&status=active")
              .map(query -> asking.apply("?limit=1000" + query))
              .toList();
      case "GET /api/admin/links" -> List.of(asking.apply("?limit=1000&host=example.com"));
      case "GET /api/tinyurl/userlinks",
          "GET /api/tags",
          "GET /rest/v{version}/tags",
          "GET /rest/v{version}/tags/stats",
          "GET /rest/v{version}/visits",
          "GET /rest/v{version}/visits/non-orphan",
          "GET /rest/v{version}/tags/{tag}/visits",
          "GET /rest/v{version}/domains/{domain}/visits" ->
          List.of(usual.times(SEVERAL));
      case "GET /api/export" ->
          List.of(
              asking.apply("?format=csv"),
              asking.apply("?format=jsonl&tag=largest"),
              asking.apply("?format=qr&image=png&size=1024&tag=largest"));
      case "GET /rest/v{version}/short-urls/shorten" ->
          List.of(asking.apply("?longUrl=https://example.com/"));
      // The stack has no staff domain, and the account has begun no second factor.
      case "GET /api/directory" -> List.of(usual.refusedWith(404));
      case "PUT /api/me/second-factor", "DELETE /api/me/second-factor" ->
          List.of(usual.refusedWith(409));
      case "POST /api/me/second-factor" -> List.of(usual.times(SEVERAL).refusedWith(403));
      case "GET /api/stats" ->
          List.of(asking.apply(widestRange), asking.apply(widestRange + "&tag=" + COMMON_TAG));
      case "GET /api/shared/{token}", "GET /api/links/{code}/stats" ->
          List.of(asking.apply(widestRange));
      case "GET /api/clicks" ->
          List.of(asking.apply("?limit=1000&order=desc"), asking.apply("?format=csv"));
      case "GET /api/links/{code}/qr" -> List.of(asking.apply("?format=png&size=4096"));
      case "GET /{code}", "GET /api/tinyurl/{code}" ->
          List.of(
              usual
                  .at(n -> path.replace(LARGEST, heavy.largestCodes.get(n)))
                  .times(heavy.largestCodes.size()));
      case "GET /rest/v{version}/short-urls" ->
          Stream.of(
                  "",
                  "&page=5&orderBy=title-ASC&excludeMaxVisitsReached=true",
                  "&searchTerm=largest")
              .map(query -> asking.apply("?itemsPerPage=1000" + query))
              .toList();
      case "GET /rest/v{version}/short-urls/{path}" ->
          List.of(
              usual,
              asking.apply("/redirect-rules"),
              asking.apply("/visits"),
              usual
                  .at(_ -> path.replace(LARGEST, heavy.widestCode) + "/redirect-rules")
                  .refusedWith(409));
      case "GET /yourls-api.php" -> List.of(asking.apply("?" + yourls + "last&start=500"));
      case "POST /yourls-api.php" ->
          List.of(usual.with("application/x-www-form-urlencoded", yourls + "top").times(SEVERAL));

      case "POST /api/links", "POST /api/tinyurl/create" ->
          List.of(usual.with(HeavyLinks.largest(2000)).times(SEVERAL));
      case "PATCH /api/links/{code}" ->
          List.of(usual.with(HeavyLinks.largest(2001)).times(SEVERAL));
      case "POST /api/links/bulk" ->
          List.of(
              usual
                  .with(IntStream.range(0, 10).mapToObj(HeavyLinks::largest).toList())
                  .times(SEVERAL),
              usual.with(IntStream.range(0, 100).mapToObj(HeavyLinks::deepest).toList()).times(3),
              usual
                  .with(Collections.nCopies(200, HeavyLinks.finest(0)))
                  .times(SEVERAL)
                  .refusedWith(413));
      case "POST /api/links/{code}/restore",
          "DELETE /api/links/{code}",
          "DELETE /rest/v{version}/short-urls/{path}" -> {
        String code = heavy.client.create(HeavyLinks.largest(2002)).code();
        if (route.method().equals("POST")) {
          heavy.client.deleteLink(code);
        }
        yield List.of(usual.at(_ -> path.replace(LARGEST, code)));
      }
      case "POST /rest/v{version}/short-urls" ->
          List.of(
              usual
                  .with(Map.of("longUrl", HeavyLinks.largest(0).get("url"), "findIfExists", true))
                  .times(SEVERAL));
      case "POST /rest/v{version}/short-urls/{path}" ->
          List.of(asking.apply("/redirect-rules").with(Map.of("redirectRules", List.of())));
      case "PATCH /rest/v{version}/short-urls/{path}" ->
          List.of(usual.with(Map.of("title", HeavyLinks.wide(0, 500))));
      case "PUT /rest/v{version}/tags" ->
          List.of(
              usual
                  .with(Map.of("oldName", "tag-of-one-link-1-1", "newName", "renamed"))
                  .times(SEVERAL));
      case "DELETE /rest/v{version}/tags" -> List.of(asking.apply("?tags[]=renamed"));
      case "PATCH /api/tags/{name}" ->
          List.of(usual.at(_ -> "/api/tags/largest").with(Map.of("name", "larger")).times(SEVERAL));
      case "DELETE /api/tags/{name}" ->
          List.of(usual.at(_ -> "/api/tags/tag-of-one-link-2-1").times(SEVERAL));
      case "POST /api/imports" -> List.of(usual.times(SEVERAL));
      case "POST /api/imports/pull" ->
          List.of(
              usual
                  .with(Map.of("source", "kutt", "url", "http://localhost", "key", "k"))
                  .times(SEVERAL));
      case "GET /api/imports/{id}/result" -> List.of(usual, asking.apply("?format=xlsx"));
      case "POST /api/transfers" ->
          List.of(
              usual.with(Map.of("to", Map.of("team", heavy.teams.getFirst().id()), "all", true)));
      case "PATCH /api/webhooks/{id}" -> List.of(usual.with(Map.of("url", receiver)));
      case "DELETE /api/teams/{id}" -> List.of(usual.at(_ -> emptiedTeam()).times(1));

      // Each of these hashes a password.
      case "POST /api/signup" -> List.of(usual.times(SEVERAL));
      case "POST /api/signin", "POST /api/session" -> List.of(usual.with(signIn()).times(SEVERAL));
      case "POST /api/invitations/{token}" ->
          List.of(
              usual
                  .by("")
                  .with(
                      Map.of(
                          "name",
                          "Invited",
                          "username",
                          "invited",
                          "password",
                          heavy.account.password()))
                  .times(SEVERAL));
      case "POST /api/signout" ->
          List.of(usual.by(anyone.post("/api/signin", signIn()).expect(200).text("/token")));
      case "DELETE /api/me" ->
          List.of(
              usual
                  .with(Map.of("currentPassword", heavy.account.password()))
                  .times(SEVERAL)
                  .refusedWith(409));

      // The account has as many as it may.
      case "POST /api/keys",
          "POST /api/teams",
          "POST /api/shares",
          "POST /api/teams/{id}/invitations" ->
          List.of(usual.refusedWith(409));
      case "POST /api/webhooks" ->
          List.of(
              usual
                  .with(Map.of("url", receiver, "events", List.of("link.broken")))
                  .refusedWith(409));

      // The stack has no provider and sends no mail, and the account is no gateway and no admin.
      case "POST /api/password-resets/{token}", "POST /api/email-confirmations/{token}" ->
          List.of(usual.refusedWith(404));
      case "POST /api/oidc/connect" -> List.of(usual.refusedWith(409));
      case "PATCH /rest/v{version}/domains/redirects" -> List.of(usual.refusedWith(403));
      case "PUT /api/teams/{id}/members/{username}",
          "DELETE /api/teams/{id}/members/{username}" -> {
        String member = anyone.newAccount().username();
        String target = heavy.teams.getFirst().path() + "/members/" + member;
        anyone.withToken(adminToken).put(target, Map.of("role", "viewer")).expect(200);
        yield List.of(usual.at(_ -> target));
      }
      case "GET /rest/v{version}/mercure-info" -> List.of(usual.refusedWith(501));
      case "POST /{code}", "PUT /{code}", "PATCH /{code}", "DELETE /{code}", "OPTIONS /{code}" -> {
        Map<String, Object> fields = HeavyLinks.largest(2003);
        fields.put("redirectStatus", 307);
        String code = heavy.client.create(fields).code();
        yield List.of(usual.at(_ -> "/" + code));
      }
      default -> List.of(usual);
    };
  }

  /**
   * An admin reads what the account has stored. The account itself is refused an admin's writes.
   */
  private Call usual(Route route) {
    boolean reads = route.method().equals("GET");
    Optional<ApiDocument.Operation> described = document.find(route.method(), route.path());
    String target =
        Pattern.compile("\\{(\\w+)}")
            .matcher(route.path())
            .replaceAll(name -> valueOf(name.group(1), route));
    if (described.filter(this::hasPages).isPresent()) {
      target += "?limit=1000";
    }
    var call =
        new Call(
            route.method(),
            target,
            route.path().startsWith("/rest/") ? heavy.key : heavy.account.token());
    for (var media :
        described
            .map(operation -> operation.definition().at("/requestBody/content").properties())
            .orElse(Set.of())) {
      JsonNode example = media.getValue().path("example");
      if (!example.isMissingNode() && call.body().isEmpty()) {
        call =
            call.with(media.getKey(), example.isTextual() ? example.asText() : example.toString());
      }
    }
    return !route.path().startsWith("/api/admin/")
        ? call
        : reads ? call.by(adminToken).times(SEVERAL) : call.refusedWith(403);
  }

  private boolean hasPages(ApiDocument.Operation operation) {
    return operation
        .definition()
        .path("parameters")
        .valueStream()
        .anyMatch(parameter -> document.resolve(parameter).path("name").asText().equals("limit"));
  }

  private String valueOf(String parameter, Route route) {
    String path = route.path();
    Team team = heavy.teams.getFirst();
    return switch (parameter) {
      case "version" -> "3";
      case "page" -> "expired";
      case "code", "path" -> LARGEST;
      case "tag" -> COMMON_TAG;
      case "host", "domain" -> "localhost";
      case "username" -> heavy.account.username();
      case "name" ->
          path.contains("throttles")
              ? "create"
              : path.contains("budgets") ? "writes" : "robots.txt";
      case "invitation" -> firstOf(team.path() + "/invitations");
      case "delivery" ->
          heavy
              .client
              .post("/api/webhooks/" + firstOf("/api/webhooks") + "/test", Map.of())
              .expect(201)
              .text("/id");
      case "token" ->
          path.startsWith("/api/invitations")
              ? heavy.teams.get(1).invite("viewer")
              : heavy.sharedToken;
      case "id" -> {
        String list = path.substring(0, path.indexOf("/{id}"));
        yield switch (list) {
          case "/api/teams", "/api/admin/reports" -> team.id();
          case "/api/imports" -> heavy.importId;
          case "/api/transfers" ->
              heavy
                  .client
                  .post(
                      list,
                      Map.of(
                          "to",
                          Map.of("team", team.id()),
                          "codes",
                          List.of(heavy.client.create(HeavyLinks.largest(2004)).code())))
                  .expect(202)
                  .text("/id");
          case "/api/keys" -> heavy.client.get(list).expect(200).text("/items/50/id");
          default -> firstOf(list);
        };
      }
      default ->
          throw new IllegalArgumentException("Say here what {" + parameter + "} is in " + route);
    };
  }

  private String firstOf(String list) {
    return heavy.client.get(list).expect(200).text("/items/0/id");
  }

  private String emptiedTeam() {
    Team team = heavy.teams.getLast();
    team.links()
        .forEach(link -> heavy.client.delete(team.at("/api/links/" + link.code())).expect(204));
    return team.path();
  }

  private Map<String, String> signIn() {
    return Map.of("username", heavy.account.username(), "password", heavy.account.password());
  }
}
