package io.tinyhop.link.adapters.links;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Page;
import io.tinyhop.link.adapters.formats.json.LinkJson;
import io.tinyhop.link.adapters.stats.RecentDays;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkCreator;
import io.tinyhop.link.core.LinkEditor;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.parts.views.LinkView;
import io.tinyhop.link.parts.views.LinkViews;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkOrder;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/links")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class LinksResource {

  record Listed(
      @JsonUnwrapped LinkView link,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Long> recentClicks) {}

  private final CurrentCaller caller;
  private final RecentDays recent;
  private final LinkCreator creator;
  private final LinkReader reader;
  private final LinkEditor editor;
  private final LinkViews views;
  private final LinkJson json;

  LinksResource(
      CurrentCaller caller,
      LinkCreator creator,
      LinkReader reader,
      LinkEditor editor,
      LinkViews views,
      RecentDays recent,
      ObjectMapper json) {
    this.recent = recent;
    this.caller = caller;
    this.creator = creator;
    this.reader = reader;
    this.editor = editor;
    this.views = views;
    this.json = LinkJson.strict(json);
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public RestResponse<LinkView> create(@NotNull TokenBuffer body) {
    LinkCreator.Creation creation = creator.create(actor(), json.readCreate(body.asParser()));
    return Preconditions.tagged(
        creation.isNew() ? RestResponse.Status.CREATED : RestResponse.Status.OK,
        views.of(creation.link(), creation.isNew()));
  }

  @GET
  public Page<Listed> list(
      @BeanParam SearchParameters asked,
      @RestQuery @Nullable String recentDays,
      @RestQuery @Nullable String tz,
      @RestQuery @Nullable String sort,
      @RestQuery @Nullable String order) {
    int size = Page.size(asked.limit);
    Optional<RecentDays.Span> span = RecentDays.Span.parse(recentDays, tz, size);
    LinkOrder sorting = Sorting.orderOf(sort, order);
    Page<Link> page =
        sorting.equals(LinkOrder.NEWEST_FIRST)
            ? SearchParameters.pageOf(reader.search(actor(), asked.toRequest()))
            : Sorting.pageOf(
                reader.search(
                    actor(),
                    asked.toFilter(),
                    sorting,
                    Sorting.placeOf(asked.cursor, sorting),
                    size));
    return page.as(
        found -> {
          Map<ObjectId, List<Long>> clicks =
              span.map(days -> recent.of(found, days)).orElse(Map.of());
          return views.of(found).stream()
              .map(view -> new Listed(view, clicks.get(new ObjectId(view.id()))))
              .toList();
        });
  }

  @GET
  @Path("/{code}")
  public RestResponse<LinkView> get(@RestPath String code, @RestQuery @Nullable String domain) {
    return Preconditions.tagged(
        RestResponse.Status.OK, views.of(reader.find(actor(), new LinkName(code, domain))));
  }

  @PATCH
  @Path("/{code}")
  @Consumes({MediaType.APPLICATION_JSON, "application/merge-patch+json"})
  public RestResponse<LinkView> edit(
      @RestPath String code,
      @RestQuery @Nullable String domain,
      @RestHeader("If-Match") @Nullable String ifMatch,
      @NotNull TokenBuffer body) {
    Link edited =
        editor.edit(
            actor(),
            new LinkName(code, domain),
            json.readEdit(body.asParser()),
            Preconditions.versionsIn(ifMatch));
    return Preconditions.tagged(RestResponse.Status.OK, views.of(edited));
  }

  @DELETE
  @Path("/{code}")
  public void delete(
      @RestPath String code,
      @RestQuery @Nullable String domain,
      @RestHeader("If-Match") @Nullable String ifMatch) {
    editor.delete(actor(), new LinkName(code, domain), Preconditions.versionsIn(ifMatch));
  }

  @POST
  @Path("/{code}/restore")
  public RestResponse<LinkView> restore(@RestPath String code, @RestQuery @Nullable String domain) {
    return Preconditions.tagged(
        RestResponse.Status.OK, views.of(editor.restore(actor(), new LinkName(code, domain))));
  }

  private Actor actor() {
    return Actor.of(caller.get());
  }
}
