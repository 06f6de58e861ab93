package io.tinyhop.link.adapters.qr;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.domains.DomainFiles;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.links.Link;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/links")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@RunOnVirtualThread
class QrResource {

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
      @BeanParam QrLook look)
      throws IOException {
    Link link = reader.find(Actor.of(caller.get()), new LinkName(code, domain));
    boolean asPng = QrLook.isPng("format", format);
    return RestResponse.ok(
        look.draw(
            addresses.shortUrl(link), look.logoOf(link.domain(), files), asPng, QrLook.LARGEST),
        MediaType.valueOf(asPng ? PNG : SVG));
  }
}
