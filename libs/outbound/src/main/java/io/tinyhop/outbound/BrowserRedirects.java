package io.tinyhop.outbound;

import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hc.client5.http.impl.DefaultRedirectStrategy;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.ProtocolException;
import org.apache.hc.core5.http.protocol.HttpContext;

/** Reads a Location as a browser does. One that leads to an app is the site's last word. */
final class BrowserRedirects extends DefaultRedirectStrategy {
  @Override
  public boolean isRedirected(HttpRequest request, HttpResponse response, HttpContext context)
      throws ProtocolException {
    return super.isRedirected(request, response, context)
        && WebAddresses.staysOnTheWeb(locationOf(response));
  }

  @Override
  public URI getLocationURI(HttpRequest request, HttpResponse response, HttpContext context)
      throws ProtocolException {
    try {
      return WebAddresses.resolve(request.getUri(), locationOf(response));
    } catch (URISyntaxException e) {
      throw new ProtocolException("The Location is no address", e);
    }
  }

  private static String locationOf(HttpResponse response) {
    return response.getFirstHeader("Location").getValue();
  }
}
