package io.tinyhop.link.adapters.stats;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.TimeRange;
import io.tinyhop.api.memory.RequestMemory;
import io.tinyhop.api.memory.Weight;
import io.tinyhop.events.SharedPages.SharedPage;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.core.SharedLinks;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.search.SearchFilter;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.Links;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.ClientAddress;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestPath;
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

  private final SharedLinks shared;
  private final LinkReader reader;

  private final LinkAddresses addresses;
  private final StatsViews views;

  private final RequestMemory memory;

  SharedStatsResource(
      SharedLinks shared,
      LinkReader reader,
      LinkAddresses addresses,
      StatsViews views,
      RequestMemory memory) {
    this.memory = memory;
    this.shared = shared;
    this.reader = reader;
    this.addresses = addresses;
    this.views = views;
  }

  @GET
  @Path("/{token}")
  @Produces({MediaType.APPLICATION_JSON, "text/csv"})
  public Response read(
      @RestPath String token, @BeanParam StatsQuery query, HttpServerRequest http) {
    Shared shown = viewOf(token, query, http);
    return query.reply(shown, shown.statistics());
  }

  private Shared viewOf(String token, StatsQuery query, HttpServerRequest http) {
    SharedPage page =
        shared.open(token, ClientAddress.of(http)).orElseThrow(SharedStatsResource::none);
    // As its owner's, so that a page which many open takes no more than one account may.
    memory.begin(page.owner(), 8 * Weight.MB);
    TimeRange range = query.range();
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
              tagged,
              link -> link.terms().isPublicAt(now) && !isForStaff(link.key()),
              range,
              query.interval());
      return new Shared(
          null,
          tag,
          tagged.stream().anyMatch(link -> isForStaff(link.key()))
                  || shared.anyRestrictedAmong(tagged)
              ? all.discreet()
              : all);
    }
    Link link = shared.linkOf(page).orElseThrow(SharedStatsResource::none);
    StatsView all = views.ofLink(link, range, query.interval());
    return link.terms().isPublicAt(now) && !isForStaff(link.key())
        ? new Shared(addresses.shortUrl(link), null, all)
        : new Shared(null, null, all.discreet());
  }

  private boolean isForStaff(String key) {
    return addresses.settingsOf(LinkKeys.domainOf(key)).isForStaff();
  }

  private static Problem none() {
    return ProblemType.NOT_FOUND.because("These statistics are not shared, or no longer.");
  }
}
