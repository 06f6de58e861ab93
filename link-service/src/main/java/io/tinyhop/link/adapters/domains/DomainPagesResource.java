package io.tinyhop.link.adapters.domains;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.Page;
import io.tinyhop.api.Parameters;
import io.tinyhop.domains.Brand;
import io.tinyhop.domains.DomainFile;
import io.tinyhop.domains.DomainFiles;
import io.tinyhop.domains.MissedCodes;
import io.tinyhop.domains.pages.Html;
import io.tinyhop.domains.pages.PageKind;
import io.tinyhop.domains.pages.PageTexts;
import io.tinyhop.domains.pages.VisitorPages;
import io.tinyhop.link.core.MissedVisits;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.service.problems.Problem;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/**
 * What an admin sees of a domain's visitors: the pages that they get, and the codes that they miss.
 */
@Path("/api/admin/domains")
@Access(Access.Rule.ADMIN)
@RunOnVirtualThread
class DomainPagesResource {
  private static final String SAMPLE_PATH = "/example";

  private final DomainSetup setup;
  private final DomainFiles files;
  private final PageTexts texts;
  private final MissedVisits missed;
  private final LinkAddresses addresses;

  DomainPagesResource(
      DomainSetup setup,
      DomainFiles files,
      PageTexts texts,
      MissedVisits missed,
      LinkAddresses addresses) {
    this.setup = setup;
    this.files = files;
    this.texts = texts;
    this.missed = missed;
    this.addresses = addresses;
  }

  @GET
  @Path("/{host}/missed")
  @Produces(MediaType.APPLICATION_JSON)
  public Page<MissedCodes.Miss> missed(@RestPath String host) {
    return new Page<>(missed.on(setup.existing(host)), null);
  }

  /**
   * With a brand that need not be saved. It is sandboxed, so nothing on it can be followed or sent.
   */
  @GET
  @Path("/{host}/pages/{page}")
  @Produces(MediaType.WILDCARD)
  public Response preview(
      @RestPath String host,
      @RestPath String page,
      @RestQuery @Nullable String language,
      @RestQuery @Nullable String name,
      @RestQuery @Nullable String color,
      @RestQuery @Nullable String imprintUrl,
      @RestQuery @Nullable String privacyUrl,
      @RestQuery @Nullable String contact) {
    String domain = setup.existing(host);
    Brand brand =
        Parameters.given(name)
            .map(
                _ ->
                    FaceRules.brand(
                        JsonNodeFactory.instance
                            .objectNode()
                            .put("name", name)
                            .put("color", color)
                            .put("imprintUrl", imprintUrl)
                            .put("privacyUrl", privacyUrl)
                            .put("contact", contact)))
            .orElse(null);
    String logo =
        files
            .read(domain, DomainFile.LOGO)
            .map(
                png -> "data:image/png;base64," + Base64.getEncoder().encodeToString(png.getData()))
            .orElse(null);
    var pages = new VisitorPages(brand, logo, texts.choose(language, null));
    PageKind kind = kindOf(page);
    Html html =
        switch (kind) {
          case PREVIEW -> pages.preview(List.of("https://example.com/spring"), SAMPLE_PATH);
          case REPORT -> pages.report(addresses.baseUrlOf(domain) + SAMPLE_PATH, false);
          case UNKNOWN -> pages.refusal(kind, 404, SAMPLE_PATH);
          case REFUSED -> pages.refusal(kind, 400, SAMPLE_PATH);
          case THROTTLED -> pages.refusal(kind, 429, SAMPLE_PATH);
          case UNAVAILABLE -> pages.refusal(kind, 503, SAMPLE_PATH);
          default -> pages.refusal(kind, 410, SAMPLE_PATH);
        };
    return Response.ok(html.text(), "text/html; charset=utf-8")
        .header(
            "Content-Security-Policy",
            html.policy().replace("frame-ancestors 'none'", "frame-ancestors 'self'") + "; sandbox")
        .build();
  }

  private static PageKind kindOf(String label) {
    return Stream.of(PageKind.values())
        .filter(kind -> kind.label().equals(label))
        .findAny()
        .orElseThrow(
            () ->
                Problem.invalid(
                    "page",
                    "must be one of "
                        + Stream.of(PageKind.values())
                            .map(PageKind::label)
                            .collect(Collectors.joining(", "))));
  }
}
