package io.tinyhop.link.adapters.peers.shlink.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.MongoException;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.ParameterFamily;
import io.tinyhop.api.Parameters;
import io.tinyhop.link.adapters.domains.DomainRedirects;
import io.tinyhop.service.problems.Problem;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The domains, and what Shlink's clients ask about the server. */
@Path(Dialect.ROOT)
@Access(Access.Rule.ACCOUNT)
@ForTeams
@ParameterFamily(ParameterFamily.ANY)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class ServerResource {

  private static final String VERSION = "5.0.0";

  /** Tinyhop has one redirect for all that is not found, where Shlink has two. */
  record Redirects(
      @Nullable String baseUrlRedirect,
      @Nullable String regular404Redirect,
      @Nullable String invalidShortUrlRedirect) {

    static Redirects of(DomainRedirects.Entry domain) {
      return new Redirects(domain.root(), domain.notFound(), domain.notFound());
    }
  }

  record Domain(String domain, @JsonProperty("isDefault") boolean isDefault, Redirects redirects) {}

  record Listed(List<Domain> data, Redirects defaultRedirects) {}

  /** Clients choose their features by the version, so it is that of the API which is imitated. */
  record Health(String status, String version) {}

  private final CurrentCaller caller;
  private final DomainRedirects domains;

  ServerResource(CurrentCaller caller, DomainRedirects domains) {
    this.caller = caller;
    this.domains = domains;
  }

  @GET
  @Path("/domains")
  public Map<String, Listed> list() {
    List<Domain> all =
        domains.openTo(caller.get().owner()).stream()
            .map(domain -> new Domain(domain.host(), domain.isDefault(), Redirects.of(domain)))
            .toList();
    return Map.of("domains", new Listed(all, new Redirects(null, null, null)));
  }

  @PATCH
  @Path("/domains/redirects")
  @Access(Access.Rule.ADMIN)
  public Redirects setRedirects(@NotNull ObjectNode body) throws InterruptedException {
    DomainRedirects.Entry now = domains.named(body.path("domain").asText());
    List<Optional<String>> notFound =
        Stream.of("invalidShortUrlRedirect", "regular404Redirect")
            .filter(body::has)
            .map(name -> textOf(body.path(name)))
            .filter(given -> !given.equals(Optional.ofNullable(now.notFound())))
            .distinct()
            .toList();
    if (notFound.size() > 1) {
      throw Problem.invalid(
          "regular404Redirect", "is the same as invalidShortUrlRedirect here. Change one of them");
    }
    return Redirects.of(
        domains.set(
            now.host(),
            body.has("baseUrlRedirect")
                ? textOf(body.path("baseUrlRedirect")).orElse(null)
                : now.root(),
            notFound.isEmpty() ? now.notFound() : notFound.getFirst().orElse(null)));
  }

  @GET
  @Path("/mercure-info")
  public Response mercure() {
    return Dialect.refusal(
        Dialect.bodyOf("mercure-not-configured", 501, "Tinyhop has no Mercure hub."));
  }

  @GET
  @Path("/health")
  @Access(Access.Rule.ANYONE)
  public Response health() {
    try {
      domains.openTo(new ObjectId());
      return Response.ok(new Health("pass", VERSION)).build();
    } catch (MongoException | Problem _) {
      return Response.status(503).entity(new Health("fail", VERSION)).build();
    }
  }

  private static Optional<String> textOf(JsonNode value) {
    return Parameters.given(value.asText(""));
  }
}
