package io.tinyhop.link.stats;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.events.SharedPages;
import io.tinyhop.events.SharedPages.SharedPage;
import io.tinyhop.http.ClientAddress;
import io.tinyhop.identity.Secrets;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.link.addresses.LinkAddresses;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.search.SearchFilter;
import io.tinyhop.links.Link;
import io.tinyhop.links.Links;
import io.tinyhop.problems.Problem;
import io.tinyhop.problems.ProblemType;
import io.tinyhop.rest.Access;
import io.tinyhop.rest.TimeRange;
import io.tinyhop.rest.memory.RequestMemory;
import io.tinyhop.rest.memory.Weight;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Statistics for whoever has the token. They tell nothing of a link that is not public. */
@Path("/api/shared")
@Access(Access.Rule.ANYONE)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class SharedStatsResource {

  /** Such a link has neither name: its short URL may be all that it takes to follow it. */
  record Shared(
      @Nullable String shortUrl, @Nullable String tag, @JsonUnwrapped StatsView statistics) {}

  private final SharedPages pages;
  private final LinkReader reader;
  private final Links links;
  private final LinkAddresses addresses;
  private final StatsViews views;
  private final Limits limits;
  private final RequestMemory memory;

  SharedStatsResource(
      SharedPages pages,
      LinkReader reader,
      Links links,
      LinkAddresses addresses,
      StatsViews views,
      Limits limits,
      RequestMemory memory) {
    this.memory = memory;
    this.pages = pages;
    this.reader = reader;
    this.links = links;
    this.addresses = addresses;
    this.views = views;
    this.limits = limits;
  }

  @GET
  @Path("/{token}")
  public Shared read(
      @RestPath String token,
      @RestQuery @Nullable String from,
      @RestQuery @Nullable String to,
      @RestQuery @Nullable String tz,
      @RestQuery @Nullable String interval,
      HttpServerRequest http) {
    limits.take(Limit.SHARED_STATS, ClientAddress.of(http), 1);
    SharedPage page =
        pages
            .findByIdOptional(Secrets.hash(token))
            .filter(found -> found.pausedBecause() == null)
            .orElseThrow(SharedStatsResource::none);
    // As its owner's, so that a page which many open takes no more than one account may.
    memory.begin(page.owner(), 8 * Weight.MB);
    TimeRange range = StatsViews.rangeOf(from, to, tz);
    long now = System.currentTimeMillis();
    String tag = page.tag();
    if (tag != null) {
      Optional<String> host = Optional.ofNullable(page.domain()).map(addresses::hostOf);
      if (host.isPresent() && addresses.knownDomain(host.get()).isEmpty()) {
        throw none();
      }
      List<Links.Entry> tagged =
          reader.entriesOf(
              page.owner(), SearchFilter.of(List.of(tag), host), StatsViews.MOST_LINKS, "tag");
      StatsView all =
          views.ofLinks(
              tagged, link -> link.terms().isPublicAt(now), range, Interval.parse(interval));
      return new Shared(null, tag, links.lists().anyRestrictedAmong(tagged) ? all.discreet() : all);
    }
    Link link =
        links
            .findByIdOptional(requireNonNull(page.linkKey()))
            .filter(
                found ->
                    found.id().equals(page.link())
                        && found.owner().equals(page.owner())
                        && !found.deleted())
            .orElseThrow(SharedStatsResource::none);
    StatsView all = views.ofLink(link, range, Interval.parse(interval));
    return link.terms().isPublicAt(now)
        ? new Shared(addresses.shortUrl(link), null, all)
        : new Shared(null, null, all.discreet());
  }

  private static Problem none() {
    return ProblemType.NOT_FOUND.because("These statistics are not shared, or no longer.");
  }
}
