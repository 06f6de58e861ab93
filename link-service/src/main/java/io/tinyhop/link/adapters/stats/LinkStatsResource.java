package io.tinyhop.link.adapters.stats;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.core.LinkReader;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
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

  LinkStatsResource(CurrentCaller caller, LinkReader reader, StatsViews views) {
    this.caller = caller;
    this.reader = reader;
    this.views = views;
  }

  @GET
  @Path("/{code}/stats")
  public StatsView ofLink(
      @RestPath String code,
      @RestQuery @Nullable String domain,
      @RestQuery @Nullable String from,
      @RestQuery @Nullable String to,
      @RestQuery @Nullable String tz,
      @RestQuery @Nullable String interval) {
    return views.ofLink(
        reader.find(Actor.of(caller.get()), new LinkName(code, domain)),
        StatsViews.rangeOf(from, to, tz),
        Interval.parse(interval));
  }
}
