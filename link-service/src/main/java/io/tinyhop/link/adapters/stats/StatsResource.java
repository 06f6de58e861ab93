package io.tinyhop.link.adapters.stats;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Parameters;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.parts.search.SearchFilter;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class StatsResource {
  private final CurrentCaller caller;
  private final StatsViews views;
  private final LinkReader reader;

  StatsResource(CurrentCaller caller, StatsViews views, LinkReader reader) {
    this.reader = reader;
    this.caller = caller;
    this.views = views;
  }

  @GET
  @Path("/stats")
  @Produces({MediaType.APPLICATION_JSON, "text/csv"})
  public Response ofAccount(
      @BeanParam StatsQuery query,
      @RestQuery @Nullable String tag,
      @RestQuery @Nullable String domain) {
    StatsView view = viewOf(query, tag, domain);
    return query.reply(view, view);
  }

  private StatsView viewOf(StatsQuery query, @Nullable String tag, @Nullable String domain) {
    if (Parameters.given(tag).isPresent() || Parameters.given(domain).isPresent()) {
      SearchFilter filter =
          SearchFilter.of(Parameters.given(tag).stream().toList(), Parameters.given(domain));
      return views.ofLinks(
          reader.entriesOf(
              caller.get().owner(),
              filter,
              StatsViews.MOST_LINKS,
              filter.tags().isEmpty() ? "domain" : "tag"),
          _ -> true,
          query.range(),
          query.interval());
    }
    return views.ofAccount(caller.get().owner(), query.range(), query.interval());
  }
}
