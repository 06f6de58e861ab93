package io.tinyhop.link.adapters.links;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.links.Link;
import io.tinyhop.links.rules.Decider;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/links")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class DestinationResource {
  /** With no rule and no URL, the link's split decides. */
  record Decision(@Nullable Integer rule, @Nullable String url) {}

  private final CurrentCaller caller;
  private final LinkReader reader;
  private final Clock clock;

  DestinationResource(CurrentCaller caller, LinkReader reader, Clock clock) {
    this.caller = caller;
    this.reader = reader;
    this.clock = clock;
  }

  @GET
  @Path("/{code}/destination")
  public Decision decide(
      @RestPath String code, @RestQuery @Nullable String domain, @BeanParam TriedVisitor visitor) {
    Link link = reader.find(Actor.of(caller.get()), new LinkName(code, domain));
    Decider.Choice choice =
        link.terms().deciderFor(link.id()).choose(visitor.toVisit(clock.instant()));
    return choice.rule() >= 0
        ? new Decision(choice.rule(), choice.target().url())
        : new Decision(null, link.terms().split() == null ? choice.target().url() : null);
  }
}
