package io.tinyhop.link.manage;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.link.changes.ChangePublisher;
import io.tinyhop.link.create.LinkCreator;
import io.tinyhop.link.create.LinkRequest;
import io.tinyhop.link.search.LinkFinder;
import io.tinyhop.link.search.SearchParameters;
import io.tinyhop.links.Link;
import io.tinyhop.rest.Access;
import io.tinyhop.rest.CurrentCaller;
import io.tinyhop.rest.Page;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/links")
@Access(Access.Rule.ACCOUNT)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class LinksResource {
  private final CurrentCaller caller;
  private final LinkCreator creator;
  private final LinkFinder finder;
  private final OwnedLinks owned;
  private final LinkViews views;
  private final ChangePublisher changes;
  private final Limits limits;

  LinksResource(
      CurrentCaller caller,
      LinkCreator creator,
      LinkFinder finder,
      OwnedLinks owned,
      LinkViews views,
      ChangePublisher changes,
      Limits limits) {
    this.limits = limits;
    this.caller = caller;
    this.creator = creator;
    this.finder = finder;
    this.owned = owned;
    this.views = views;
    this.changes = changes;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public RestResponse<LinkView> create(@NotNull LinkRequest request) {
    limits.take(Limit.CREATE, caller.get().accountId().toHexString(), 1);
    LinkCreator.Creation creation = creator.create(caller.get().accountId(), request);
    return Preconditions.tagged(
        creation.isNew() ? RestResponse.Status.CREATED : RestResponse.Status.OK,
        views.of(creation));
  }

  @GET
  public Page<LinkView> list(@BeanParam SearchParameters asked) {
    return finder.find(asked, caller.get().accountId(), null, null).as(views::of);
  }

  @GET
  @Path("/{code}")
  public RestResponse<LinkView> get(@RestPath String code, @RestQuery @Nullable String domain) {
    return Preconditions.tagged(RestResponse.Status.OK, views.of(owned.find(code, domain)));
  }

  @DELETE
  @Path("/{code}")
  public void delete(
      @RestPath String code,
      @RestQuery @Nullable String domain,
      @RestHeader("If-Match") @Nullable String ifMatch) {
    Link link;
    do {
      link = owned.find(code, domain);
      Preconditions.check(ifMatch, link);
    } while (!changes.apply(link, link.withdrawn(Instant.now())));
  }
}
