package io.tinyhop.link.adapters.stats;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.ClickEraser;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.core.LinkReader;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/links")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class LinkStatsResource {
  private final CurrentCaller caller;
  private final LinkReader reader;
  private final StatsViews views;
  private final ClickEraser eraser;

  LinkStatsResource(CurrentCaller caller, LinkReader reader, StatsViews views, ClickEraser eraser) {
    this.eraser = eraser;
    this.caller = caller;
    this.reader = reader;
    this.views = views;
  }

  @GET
  @Path("/{code}/stats")
  @Produces({MediaType.APPLICATION_JSON, "text/csv"})
  public Response ofLink(
      @RestPath String code, @RestQuery @Nullable String domain, @BeanParam StatsQuery query) {
    StatsView view =
        views.ofLink(
            reader.find(Actor.of(caller.get()), new LinkName(code, domain)),
            query.range(),
            query.interval());
    return query.reply(view, view);
  }

  @DELETE
  @Path("/{code}/clicks")
  public Response erase(@RestPath String code, @RestQuery @Nullable String domain) {
    eraser.erase(Actor.of(caller.get()), new LinkName(code, domain));
    return Response.accepted().build();
  }
}
