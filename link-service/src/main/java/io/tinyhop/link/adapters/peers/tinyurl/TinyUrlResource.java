package io.tinyhop.link.adapters.peers.tinyurl;

import com.fasterxml.jackson.annotation.JsonProperty;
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
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkCreator;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.parts.views.LinkView;
import io.tinyhop.link.parts.views.LinkViews;
import io.tinyhop.links.Link;
import io.tinyhop.service.problems.Problem;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

@Path("/api/tinyurl")
@ParameterFamily(ParameterFamily.ANY)
@Access(Access.Rule.ACCOUNT)
@ForTeams
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class TinyUrlResource {
  record Created(String tinyurl, String shortUrl) {}

  record UserLink(
      @JsonProperty("_id") String id,
      String hash,
      String link,
      @JsonProperty("public") boolean isPublic,
      long count,
      Instant createdAt) {}

  /** Written as it is read, because 1,000 long links are too much to hold. */
  record UserLinks(Iterator<UserLink> links) {}

  private final CurrentCaller caller;
  private final LinkCreator creator;
  private final LinkReader reader;
  private final LinkViews views;
  private final LinkJson json;

  TinyUrlResource(
      CurrentCaller caller,
      LinkCreator creator,
      LinkReader reader,
      LinkViews views,
      ObjectMapper json) {
    this.caller = caller;
    this.creator = creator;
    this.reader = reader;
    this.views = views;
    this.json = LinkJson.lenient(json);
  }

  @POST
  @Path("/create")
  @Consumes(MediaType.APPLICATION_JSON)
  public Created create(@NotNull ObjectNode body) {
    // Where "public" and "private" disagree, the link is private.
    if (!isPublic(body.path("public"))) {
      body.put("private", true);
    }
    Link link = creator.create(Actor.of(caller.get()), json.readCreate(body.traverse())).link();
    return new Created(link.code(), views.shortUrl(link));
  }

  @GET
  @Path("/userlinks")
  public UserLinks userLinks() {
    Iterator<UserLink> links =
        reader
            .allOf(Actor.of(caller.get()), Page.LARGEST)
            .flatMap(this::userLinksOf)
            .limit(Page.LARGEST)
            .iterator();
    // Reads the first group while a failure can still be answered with a status.
    var _ = links.hasNext();
    return new UserLinks(links);
  }

  private Stream<UserLink> userLinksOf(List<Link> links) {
    List<LinkView> shown = views.of(links);
    return IntStream.range(0, links.size()).mapToObj(i -> userLinkOf(links.get(i), shown.get(i)));
  }

  private static UserLink userLinkOf(Link link, LinkView view) {
    return new UserLink(
        view.id(),
        link.code(),
        link.terms().url(),
        !link.terms().isPrivate(),
        view.clicks(),
        link.createdAt());
  }

  private static boolean isPublic(JsonNode flag) {
    return switch (flag.isMissingNode() || flag.isNull() ? "true" : flag.asText()) {
      case "1", "true" -> true;
      case "0", "false" -> false;
      default -> throw Problem.invalid("public", "must be 1, 0, true or false");
    };
  }
}
