package io.tinyhop.link.adapters.peers.shlink.api;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Page;
import io.tinyhop.api.ParameterFamily;
import io.tinyhop.domains.MissedCodes;
import io.tinyhop.link.adapters.domains.DomainRedirects;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.core.MissedVisits;
import io.tinyhop.link.core.Totals;
import io.tinyhop.link.parts.search.SearchFilter;
import io.tinyhop.links.Links;
import io.tinyhop.service.problems.ProblemType;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Visits that match no link are only counted, so orphans have totals and no list. */
@Path(Dialect.ROOT)
@Access(Access.Rule.ACCOUNT)
@ForTeams
@ParameterFamily(ParameterFamily.ANY)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class VisitsResource {

  private static final int MOST_LINKS = 50_000;
  private final CurrentCaller caller;
  private final LinkReader reader;
  private final Totals totals;
  private final Visits visits;
  private final Requests requests;
  private final DomainRedirects domains;
  private final MissedVisits missed;

  VisitsResource(
      CurrentCaller caller,
      LinkReader reader,
      Totals totals,
      Visits visits,
      Requests requests,
      DomainRedirects domains,
      MissedVisits missed) {
    this.missed = missed;
    this.caller = caller;
    this.reader = reader;
    this.totals = totals;
    this.visits = visits;
    this.requests = requests;
    this.domains = domains;
  }

  @GET
  @Path("/visits")
  public Map<String, Map<String, ShortUrl.Summary>> overview() {
    MissedCodes.Summary orphans = missed.totalsFor(caller.get());
    Totals.Sum all = totals.of(Actor.of(caller.get()));
    return Map.of(
        "visits",
        Map.of(
            "nonOrphanVisits",
            ShortUrl.Summary.of(all.clicks(), all.botClicks()),
            "orphanVisits",
            ShortUrl.Summary.of(orphans.people(), orphans.bots())));
  }

  @GET
  @Path("/visits/non-orphan")
  public Map<String, Paging.Paged<Visits.Visit>> ofAll(
      @RestQuery @Nullable String domain, HttpServerRequest http) {
    return visits.of(
        caller.get().owner(),
        requests.domainOf(domain).map(host -> linksOf(List.of(), Optional.of(host))),
        http.params());
  }

  @GET
  @Path("/tags/{tag:.+}/visits")
  public Map<String, Paging.Paged<Visits.Visit>> ofTag(
      @RestPath String tag, @RestQuery @Nullable String domain, HttpServerRequest http) {
    List<ObjectId> links = linksOf(List.of(tag), requests.domainOf(domain));
    if (links.isEmpty() && linksOf(List.of(tag), Optional.empty()).isEmpty()) {
      throw ProblemType.NOT_FOUND.because("None of your links has this tag.");
    }
    return visits.of(caller.get().owner(), Optional.of(links), http.params());
  }

  @GET
  @Path("/domains/{domain}/visits")
  public Map<String, Paging.Paged<Visits.Visit>> ofDomain(
      @RestPath String domain, HttpServerRequest http) {
    return ofAll(domains.named(requests.domainOf(domain).orElse("")).host(), http);
  }

  @GET
  @Path("/visits/orphan")
  public Map<String, Paging.Paged<Visits.Visit>> orphans(HttpServerRequest http) {
    return Map.of(
        "visits", Paging.of(http.params(), -1, Page.LARGEST).of(List.<Visits.Visit>of(), 0));
  }

  @DELETE
  @Path("/visits/orphan")
  public Map<String, Long> deleteOrphans() {
    return Map.of("deletedVisits", missed.forget(caller.get()));
  }

  private List<ObjectId> linksOf(List<String> tags, Optional<String> domain) {
    return reader
        .entriesOf(
            caller.get().owner(),
            SearchFilter.of(tags, domain),
            MOST_LINKS,
            tags.isEmpty() ? "domain" : "tag")
        .stream()
        .map(Links.Entry::id)
        .toList();
  }
}
