package io.tinyhop.link.adapters.peers.shlink.api;

import static java.util.Objects.requireNonNullElse;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.ParameterFamily;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.core.TagEditor;
import io.tinyhop.link.core.Totals;
import io.tinyhop.link.parts.search.SearchFilter;
import io.tinyhop.links.TagSums;
import io.vertx.core.http.HttpServerRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@Path(Dialect.ROOT)
@Access(Access.Rule.ACCOUNT)
@ForTeams
@ParameterFamily(ParameterFamily.ANY)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class ShlinkTagsResource {

  /** On one page. */
  private static final int MOST_TAGS = 20_000;

  record Renaming(@NotNull String oldName, @NotNull String newName) {}

  record TagStats(
      String tag, long shortUrlsCount, ShortUrl.Summary visitsSummary, long visitsCount) {
    static TagStats of(TagSums.Sum tag) {
      ShortUrl.Summary visits = ShortUrl.Summary.of(tag.clicks(), tag.botClicks());
      return new TagStats(tag.name(), tag.links(), visits, visits.total());
    }
  }

  private final CurrentCaller caller;
  private final LinkReader reader;
  private final TagEditor editor;
  private final Totals totals;

  ShlinkTagsResource(CurrentCaller caller, LinkReader reader, TagEditor editor, Totals totals) {
    this.caller = caller;
    this.reader = reader;
    this.editor = editor;
    this.totals = totals;
  }

  @GET
  @Path("/tags")
  public Map<String, Paging.Paged<String>> list(HttpServerRequest http) {
    Paging paging = Paging.of(http.params(), -1, MOST_TAGS);
    TagSums found = reader.numberedTags(actor(), termOf(http), paging.skip(), paging.size());
    return Map.of(
        "tags", paging.of(found.tags().stream().map(TagSums.Sum::name).toList(), found.total()));
  }

  @GET
  @Path("/tags/stats")
  public Map<String, Paging.Paged<TagStats>> statistics(HttpServerRequest http) {
    Paging paging = Paging.of(http.params(), -1, MOST_TAGS);
    TagSums found = totals.byTag(actor(), termOf(http), paging.skip(), paging.size());
    return Map.of(
        "tags", paging.of(found.tags().stream().map(TagStats::of).toList(), found.total()));
  }

  @PUT
  @Path("/tags")
  public Response rename(@NotNull @Valid Renaming request) {
    actor().requireWriter();
    if (!isUsed(request.oldName())) {
      return Dialect.refusal(
          Dialect.bodyOf("tag-not-found", 404, "None of your links has this tag.")
              .put("tag", request.oldName()));
    } else if (!request.oldName().equalsIgnoreCase(request.newName())
        && isUsed(request.newName())) {
      return Dialect.refusal(
          Dialect.bodyOf("tag-conflict", 409, "A tag with the new name exists.")
              .put("oldName", request.oldName())
              .put("newName", request.newName()));
    }
    editor.rename(actor(), request.oldName(), request.newName());
    return Response.noContent().build();
  }

  @DELETE
  @Path("/tags")
  public void delete(HttpServerRequest http) {
    Requests.listOf(http.params(), "tags").stream()
        .filter(this::isUsed)
        .forEach(tag -> editor.delete(actor(), tag));
  }

  private boolean isUsed(String tag) {
    return !tag.isBlank()
        && reader
            .allOf(actor(), SearchFilter.of(List.of(tag), Optional.empty()), 1)
            .anyMatch(found -> !found.isEmpty());
  }

  private static String termOf(HttpServerRequest http) {
    return requireNonNullElse(http.getParam("searchTerm"), "");
  }

  private Actor actor() {
    return Actor.of(caller.get());
  }
}
