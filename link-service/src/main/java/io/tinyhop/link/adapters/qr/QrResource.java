package io.tinyhop.link.adapters.qr;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Parameters;
import io.tinyhop.domains.DomainFile;
import io.tinyhop.domains.DomainFiles;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.links.Link;
import io.tinyhop.service.problems.Problem;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import org.bson.types.Binary;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/links")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@RunOnVirtualThread
class QrResource {
  private static final int SMALLEST = 64;
  private static final int DEFAULT_SIZE = 512;
  private static final int LARGEST = 4096;

  /** A logo needs three bytes for each pixel, where two colours need a bit. */
  private static final int LARGEST_WITH_LOGO = 2048;

  private static final String SVG = "image/svg+xml";
  private static final String PNG = "image/png";

  private final CurrentCaller caller;
  private final LinkReader reader;
  private final LinkAddresses addresses;
  private final DomainFiles files;

  QrResource(CurrentCaller caller, LinkReader reader, LinkAddresses addresses, DomainFiles files) {
    this.files = files;
    this.caller = caller;
    this.reader = reader;
    this.addresses = addresses;
  }

  @GET
  @Path("/{code}/qr")
  public RestResponse<byte[]> draw(
      @RestPath String code,
      @RestQuery @Nullable String domain,
      @RestQuery @Nullable String format,
      @RestQuery @Nullable String size,
      @RestQuery @Nullable String color,
      @RestQuery @Nullable String background,
      @RestQuery @Nullable String margin,
      @RestQuery @Nullable String level,
      @RestQuery @Nullable String logo)
      throws IOException {
    Link link = reader.find(Actor.of(caller.get()), new LinkName(code, domain));
    boolean withLogo = Parameters.flag("logo", logo);
    Binary picture =
        withLogo
            ? files
                .read(link.domain(), DomainFile.LOGO)
                .orElseThrow(
                    () ->
                        Problem.invalid(
                            "logo",
                            "has not been set for this link's domain. An admin can upload one"))
            : null;
    QrCode qr =
        new QrCode(
            addresses.shortUrl(link),
            QrStyle.parse(color, background, margin, level, withLogo),
            picture);
    int pixels =
        Parameters.number(
                "size",
                size,
                Math.max(SMALLEST, qr.width()),
                withLogo ? LARGEST_WITH_LOGO : LARGEST)
            .orElse(DEFAULT_SIZE);
    return switch (Parameters.given(format).orElse("svg")) {
      case "svg" -> RestResponse.ok(qr.svg(pixels), MediaType.valueOf(SVG));
      case "png" -> RestResponse.ok(qr.png(pixels), MediaType.valueOf(PNG));
      default -> throw Problem.invalid("format", "must be svg or png");
    };
  }
}
