package io.tinyhop.link.adapters.links;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.parts.fields.Choices;
import io.tinyhop.link.parts.fields.FieldRules;
import io.tinyhop.link.parts.fields.LinkFields;
import io.tinyhop.link.parts.fields.LinkRequest;
import io.tinyhop.link.parts.views.LinkViews;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.rules.Decider;
import io.tinyhop.links.rules.Visit;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import java.time.Instant;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/links")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class DestinationResource {
  /**
   * With no rule and no URL, the link's split decides.
   *
   * @param status at the visit's time. Unless it is active, the visitor gets no further
   */
  record Decision(@Nullable Integer rule, @Nullable String url, String status) {}

  record Draft(@NotNull JsonNode rules) {}

  private final CurrentCaller caller;
  private final LinkReader reader;
  private final LinkViews views;
  private final FieldRules rules;
  private final Clock clock;

  DestinationResource(
      CurrentCaller caller, LinkReader reader, LinkViews views, FieldRules rules, Clock clock) {
    this.views = views;
    this.rules = rules;
    this.caller = caller;
    this.reader = reader;
    this.clock = clock;
  }

  @GET
  @Path("/{code}/destination")
  public Decision decide(
      @RestPath String code, @RestQuery @Nullable String domain, @BeanParam TriedVisitor visitor) {
    Link link = reader.find(Actor.of(caller.get()), new LinkName(code, domain));
    return decision(link, link.terms(), visitor);
  }

  /** By rules that have not been saved. */
  @POST
  @Path("/{code}/destination")
  @Consumes(MediaType.APPLICATION_JSON)
  public Decision decideBy(
      @RestPath String code,
      @RestQuery @Nullable String domain,
      @BeanParam TriedVisitor visitor,
      @NotNull @Valid Draft draft) {
    Link link = reader.find(Actor.of(caller.get()), new LinkName(code, domain));
    return decision(
        link,
        rules
            .revised(Choices.of(link), new LinkRequest().set(LinkFields.RULES, draft.rules()))
            .terms(),
        visitor);
  }

  private Decision decision(Link link, LinkTerms terms, TriedVisitor visitor) {
    Visit visit = visitor.toVisit(clock.instant());
    Decider.Choice choice = terms.deciderFor(link.id()).choose(visit);
    String status = views.statusAt(link, Instant.ofEpochMilli(visit.timeMillis()));
    return choice.rule() >= 0
        ? new Decision(choice.rule(), choice.target().url(), status)
        : new Decision(null, terms.split() == null ? choice.target().url() : null, status);
  }
}
