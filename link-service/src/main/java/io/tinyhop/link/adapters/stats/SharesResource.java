package io.tinyhop.link.adapters.stats;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Page;
import io.tinyhop.api.Parameters;
import io.tinyhop.events.SharedPages;
import io.tinyhop.events.SharedPages.SharedPage;
import io.tinyhop.identity.Secrets;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkLookups;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.links.Link;
import io.tinyhop.service.problems.Problem;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

@Path("/api/shares")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class SharesResource {

  record NewShare(@Nullable String code, @Nullable String domain, @Nullable String tag) {}

  record ShareEdit(@NotNull Boolean paused) {}

  /** The token and the address are in the reply that makes it, and are not kept. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record ShareView(
      String id,
      Instant createdAt,
      @JsonInclude @Nullable String createdBy,
      boolean paused,
      @JsonInclude @Nullable String pausedBecause,
      @Nullable String code,
      @Nullable String domain,
      @Nullable String tag,
      @Nullable String token,
      @Nullable String url) {}

  private final CurrentCaller caller;
  private final SharedPages pages;
  private final LinkReader reader;
  private final LinkLookups lookups;
  private final LinkAddresses addresses;
  private final ShareChanges changes;

  SharesResource(
      CurrentCaller caller,
      SharedPages pages,
      LinkReader reader,
      LinkLookups lookups,
      LinkAddresses addresses,
      ShareChanges changes) {
    this.caller = caller;
    this.pages = pages;
    this.reader = reader;
    this.lookups = lookups;
    this.addresses = addresses;
    this.changes = changes;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  @ResponseStatus(201)
  public ShareView create(@NotNull NewShare request) {
    Actor actor = Actor.of(caller.get());
    Optional<String> code = Parameters.given(request.code());
    if (code.isPresent() == Parameters.given(request.tag()).isPresent()) {
      throw Problem.invalid("code", "must be given, or else tag, but not both");
    }
    Link link =
        code.map(given -> reader.find(actor, new LinkName(given, request.domain()))).orElse(null);
    String tag = link == null ? LabelRules.tag("tag", request.tag()) : null;
    String domain =
        link == null
            ? Parameters.given(request.domain()).map(addresses::domainOf).orElse(null)
            : null;
    String token = Secrets.generate();
    return viewOf(changes.create(caller.get(), token, link, tag, domain), link, token);
  }

  @GET
  public Page<ShareView> list() {
    return new Page<>(viewsOf(pages.of(caller.get().owner())), null);
  }

  @PATCH
  @Path("/{id}")
  @Consumes({MediaType.APPLICATION_JSON, "application/merge-patch+json"})
  public ShareView change(@RestPath String id, @NotNull @Valid ShareEdit request) {
    return viewsOf(List.of(changes.setPaused(caller.get(), id, request.paused()))).getFirst();
  }

  @DELETE
  @Path("/{id}")
  public void revoke(@RestPath String id) {
    changes.revoke(caller.get(), id);
  }

  private List<ShareView> viewsOf(List<SharedPage> all) {
    Map<String, Link> links = new HashMap<>();
    // Without what can be heavy, and is not shown.
    lookups.forEachNamed(
        all.stream().flatMap(page -> Stream.ofNullable(page.linkKey())).toList(),
        (key, link) -> links.put(key, link.erased(Instant.EPOCH)));
    return all.stream()
        .map(
            page ->
                viewOf(
                    page,
                    Optional.ofNullable(page.linkKey())
                        .map(links::get)
                        .filter(link -> link.id().equals(page.link()))
                        .orElse(null),
                    null))
        .toList();
  }

  private ShareView viewOf(SharedPage page, @Nullable Link link, @Nullable String token) {
    // After the #, the token reaches no log and no other site.
    String url =
        token == null
            ? null
            : addresses.baseUrlOf(addresses.defaultDomain()) + "/app/shared#" + token;
    String domain = link == null ? page.domain() : link.domain();
    return new ShareView(
        page.id().toHexString(),
        page.id().getDate().toInstant(),
        page.maker() == null ? null : page.maker().name(),
        page.pausedBecause() != null,
        page.pausedBecause(),
        link == null ? null : link.code(),
        domain == null ? null : addresses.hostOf(domain),
        page.tag(),
        token,
        url);
  }
}
