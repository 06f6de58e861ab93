package io.tinyhop.link.adapters.teams;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.Page;
import io.tinyhop.identity.teams.TeamView;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/admin/teams")
@Access(Access.Rule.ADMIN)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class AdminTeamsResource {
  private final CurrentCaller caller;
  private final TeamViews views;

  AdminTeamsResource(CurrentCaller caller, TeamViews views) {
    this.caller = caller;
    this.views = views;
  }

  @GET
  public Page<TeamView> list(
      @RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
    return views.all(caller.get(), Page.afterId(cursor), Page.size(limit));
  }
}
