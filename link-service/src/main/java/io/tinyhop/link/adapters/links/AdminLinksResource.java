package io.tinyhop.link.adapters.links;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.Page;
import io.tinyhop.api.Parameters;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkModerator;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.parts.views.LinkView;
import io.tinyhop.link.parts.views.LinkViews;
import io.tinyhop.links.Link;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/admin/links")
@Access(Access.Rule.ADMIN)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class AdminLinksResource {
  record OwnedView(
      @JsonUnwrapped LinkView link, @Nullable String owner, @Nullable String teamName) {}

  private final Teams teams;
  private final CurrentCaller caller;
  private final LinkModerator moderator;
  private final LinkViews views;
  private final Accounts accounts;

  AdminLinksResource(
      CurrentCaller caller,
      LinkModerator moderator,
      LinkViews views,
      Accounts accounts,
      Teams teams) {
    this.teams = teams;
    this.caller = caller;
    this.moderator = moderator;
    this.views = views;
    this.accounts = accounts;
  }

  @GET
  public Page<OwnedView> find(
      @BeanParam SearchParameters asked,
      @RestQuery @Nullable String code,
      @RestQuery @Nullable String owner,
      @RestQuery @Nullable String host) {
    return SearchParameters.pageOf(
            moderator.search(
                Actor.of(caller.get()),
                asked.toRequest(),
                Parameters.given(owner),
                Parameters.given(code),
                Parameters.given(host)))
        .as(this::withOwners);
  }

  @PUT
  @Path("/{code}/block")
  public OwnedView block(@RestPath String code, @RestQuery @Nullable String domain) {
    return withOwners(
            List.of(moderator.setBlock(Actor.of(caller.get()), new LinkName(code, domain), true)))
        .getFirst();
  }

  @DELETE
  @Path("/{code}/block")
  public void unblock(@RestPath String code, @RestQuery @Nullable String domain) {
    moderator.setBlock(Actor.of(caller.get()), new LinkName(code, domain), false);
  }

  private List<OwnedView> withOwners(List<Link> found) {
    List<ObjectId> owners = found.stream().map(Link::owner).distinct().toList();
    Map<ObjectId, String> names = accounts.usernamesOf(owners);
    Map<ObjectId, String> teamNames = teams.namesOf(owners);
    List<LinkView> shown = views.of(found);
    return IntStream.range(0, found.size())
        .mapToObj(
            i ->
                new OwnedView(
                    shown.get(i),
                    names.get(found.get(i).owner()),
                    teamNames.get(found.get(i).owner())))
        .toList();
  }
}
