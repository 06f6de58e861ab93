package io.tinyhop.link.adapters.links;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.Page;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.HostBlocker;
import io.tinyhop.link.parts.moderation.BlockedHosts;
import io.tinyhop.link.parts.moderation.BlockedHosts.BlockedHost;
import io.tinyhop.link.parts.moderation.HostNames;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.List;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/admin/blocked-hosts")
@Access(Access.Rule.ADMIN)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class BlockedHostsResource {
  record HostView(String host, Instant blockedAt) {
    static HostView of(BlockedHost blocked) {
      return new HostView(blocked.host(), blocked.blockedAt());
    }
  }

  private final CurrentCaller caller;
  private final BlockedHosts hosts;
  private final HostBlocker blocker;

  BlockedHostsResource(BlockedHosts hosts, HostBlocker blocker, CurrentCaller caller) {
    this.caller = caller;
    this.hosts = hosts;
    this.blocker = blocker;
  }

  @GET
  public Page<HostView> list(
      @RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
    int size = Page.size(limit);
    List<BlockedHost> found = hosts.after(Page.position(cursor, host -> host).orElse(""), size + 1);
    return Page.of(found.stream().map(HostView::of).toList(), size, HostView::host);
  }

  @PUT
  @Path("/{host}")
  public HostView block(@RestPath String host) throws InterruptedException {
    return HostView.of(blocker.block(Actor.of(caller.get()), HostNames.siteOf(host)));
  }

  @DELETE
  @Path("/{host}")
  public void unblock(@RestPath String host) {
    blocker.lift(Actor.of(caller.get()), HostNames.siteOf(host));
  }
}
