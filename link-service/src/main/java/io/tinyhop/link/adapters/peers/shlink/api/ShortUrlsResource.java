package io.tinyhop.link.adapters.peers.shlink.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Page;
import io.tinyhop.api.ParameterFamily;
import io.tinyhop.link.adapters.formats.json.LinkJson;
import io.tinyhop.link.adapters.peers.shlink.rules.ShlinkRuleViews;
import io.tinyhop.link.adapters.peers.shlink.rules.ShlinkRules;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.ClickEraser;
import io.tinyhop.link.core.LinkCreator;
import io.tinyhop.link.core.LinkEditor;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.LinkFields;
import io.tinyhop.link.parts.fields.LinkRequest;
import io.tinyhop.link.parts.search.SortedFinder;
import io.tinyhop.link.parts.views.LinkView;
import io.tinyhop.link.parts.views.LinkViews;
import io.tinyhop.links.Link;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.statistics.ClickCount;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServerRequest;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/**
 * Clients put a code's slashes in the path as they are, so the routes below a link are told apart
 * here.
 */
@Path(Dialect.ROOT)
@Access(Access.Rule.ACCOUNT)
@ForTeams
@ParameterFamily(ParameterFamily.ANY)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class ShortUrlsResource {

  private static final String VISITS = "/visits";
  private static final String RULES = "/redirect-rules";
  private final CurrentCaller caller;
  private final LinkCreator creator;
  private final LinkReader reader;
  private final LinkEditor editor;
  private final LinkViews views;
  private final LinkAddresses addresses;
  private final Requests requests;
  private final Bodies bodies;
  private final Visits visits;
  private final ObjectMapper mapper;
  private final ClickEraser eraser;

  ShortUrlsResource(
      CurrentCaller caller,
      LinkCreator creator,
      LinkReader reader,
      LinkEditor editor,
      LinkViews views,
      LinkAddresses addresses,
      Requests requests,
      Bodies bodies,
      Visits visits,
      ObjectMapper mapper,
      ClickEraser eraser) {
    this.eraser = eraser;
    this.caller = caller;
    this.creator = creator;
    this.reader = reader;
    this.editor = editor;
    this.views = views;
    this.addresses = addresses;
    this.requests = requests;
    this.bodies = bodies;
    this.visits = visits;
    this.mapper = mapper;
  }

  @GET
  @Path("/short-urls")
  public Map<String, Paging.Streamed<ShortUrl>> list(HttpServerRequest http) {
    MultiMap query = http.params();
    Paging paging = Paging.of(query, 10, Page.LARGEST);
    SortedFinder.Numbered found =
        reader.numbered(
            actor(),
            requests.filterOf(actor(), query),
            Requests.orderOf(query.get("orderBy")),
            paging.skip(),
            paging.size());
    return Map.of(
        "shortUrls",
        paging.streaming(found.groups().flatMap(group -> viewsOf(group).stream()), found.total()));
  }

  @POST
  @Path("/short-urls")
  public Response create(@NotNull ObjectNode body) {
    ObjectNode fields = bodies.fieldsOf(body, null).put("reuse", false);
    body.optional("customSlug").ifPresent(slug -> fields.set("alias", slug));
    body.optional("domain")
        .filter(domain -> !domain.asText("").isEmpty())
        .ifPresent(domain -> fields.set("domain", domain));
    LinkRequest request = LinkJson.strict(mapper).readCreate(fields.traverse());
    try {
      Link link =
          Optional.of(request)
              .filter(_ -> body.path("findIfExists").asBoolean())
              .flatMap(this::existing)
              .orElseGet(() -> creator.create(actor(), request).link());
      return Response.ok(viewOf(link)).build();
    } catch (Problem problem) {
      if (problem.type() != ProblemType.ALIAS_TAKEN) {
        throw problem;
      }
      return Dialect.refusal(
          Dialect.bodyOf("non-unique-slug", 400, problem.detail())
              .put("customSlug", request.alias().orElse(""))
              .put("domain", request.domain()));
    }
  }

  /** For bookmarklets and mail tools, which can only open an address. */
  @GET
  @Path(Dialect.SHORTEN)
  @Produces(MediaType.WILDCARD)
  public Response shorten(
      @RestQuery @Nullable String longUrl,
      @RestQuery @Nullable String domain,
      @RestQuery @Nullable String format,
      HttpServerRequest http) {
    Response made =
        create(
            mapper
                .createObjectNode()
                .put("longUrl", longUrl)
                .put("domain", domain)
                .put("findIfExists", true));
    boolean wantsText =
        format == null
            ? String.valueOf(http.getHeader("Accept")).contains(MediaType.TEXT_PLAIN)
            : format.equals("txt");
    return wantsText && made.getEntity() instanceof ShortUrl link
        ? Response.ok(link.shortUrl(), MediaType.TEXT_PLAIN).build()
        : Response.fromResponse(made).type(MediaType.APPLICATION_JSON).build();
  }

  @GET
  @Path("/short-urls/{path:.+}")
  public Response read(
      @RestPath String path, @RestQuery @Nullable String domain, HttpServerRequest http) {
    if (path.endsWith(VISITS)) {
      return Response.ok(
              visits.of(
                  actor().owner(),
                  Optional.of(List.of(find(path, VISITS, domain).id())),
                  http.params()))
          .build();
    }
    return Response.ok(
            path.endsWith(RULES)
                ? ShlinkRuleViews.of(find(path, RULES, domain).terms())
                : viewOf(find(path, "", domain)))
        .build();
  }

  @PATCH
  @Path("/short-urls/{path:.+}")
  public ShortUrl edit(
      @RestPath String path, @RestQuery @Nullable String domain, @NotNull ObjectNode body) {
    return viewOf(change(nameOf(path, "", domain), bodies.fieldsOf(body, find(path, "", domain))));
  }

  @POST
  @Path("/short-urls/{path:.+}")
  public JsonNode setRules(
      @RestPath String path, @RestQuery @Nullable String domain, @NotNull ObjectNode body) {
    return ShlinkRuleViews.of(
        change(
                nameOf(path, RULES, domain),
                body.objectNode().set("rules", ShlinkRules.read(body.path("redirectRules"))))
            .terms());
  }

  @DELETE
  @Path("/short-urls/{path:.+}")
  public Response delete(@RestPath String path, @RestQuery @Nullable String domain) {
    if (path.endsWith(VISITS)) {
      ClickCount had = eraser.erase(actor(), nameOf(path, VISITS, domain));
      return Response.ok(Map.of("deletedVisits", had.clicks() + had.botClicks())).build();
    }
    editor.delete(actor(), nameOf(path, "", domain), _ -> true);
    return Response.noContent().build();
  }

  private Optional<Link> existing(LinkRequest request) {
    String url = request.get(LinkFields.URL);
    List<String> tags = requireNonNullElse(request.get(LinkFields.TAGS), List.of());
    Instant until = request.get(LinkFields.EXPIRES_AT);
    return url == null
        ? Optional.empty()
        : reader.leadingTo(
            actor(),
            url,
            addresses.hostOf(addresses.domainOf(request.domain())),
            link ->
                request.alias().map(link.code()::equals).orElse(true)
                    && Set.copyOf(link.labels().tags()).equals(new HashSet<>(tags))
                    && Objects.equals(link.terms().maxClicks(), request.get(LinkFields.MAX_CLICKS))
                    && Objects.equals(link.terms().startsAt(), request.get(LinkFields.STARTS_AT))
                    && (until == null || until.equals(link.terms().expiresAt()))
                    && !link.terms().isPrivate()
                    && link.terms().passwordHash() == null);
  }

  private Link change(LinkName name, ObjectNode fields) {
    return editor.edit(
        actor(), name, LinkJson.strict(mapper).readEdit(fields.traverse()), _ -> true);
  }

  private Link find(String path, String end, @Nullable String domain) {
    return reader.find(actor(), nameOf(path, end, domain));
  }

  private LinkName nameOf(String path, String end, @Nullable String domain) {
    if (!path.endsWith(end)) {
      throw ProblemType.METHOD_NOT_ALLOWED.because("This route does not take that method.");
    }
    return new LinkName(
        path.substring(0, path.length() - end.length()), requests.domainOf(domain).orElse(null));
  }

  private ShortUrl viewOf(Link link) {
    return viewsOf(List.of(link)).getFirst();
  }

  private List<ShortUrl> viewsOf(List<Link> links) {
    List<LinkView> shown = views.of(links);
    return IntStream.range(0, links.size())
        .mapToObj(n -> ShortUrl.of(links.get(n), shown.get(n), addresses.defaultDomain()))
        .toList();
  }

  private Actor actor() {
    return Actor.of(caller.get());
  }
}
