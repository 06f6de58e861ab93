package io.tinyhop.link.parts.addresses;

import java.net.URI;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.spi.Converter;

/**
 * Stops the start on a base URL that cannot work: the gateway serves all from the root of a host.
 */
public final class BaseUrlConverter implements Converter<URI> {
  private static final long serialVersionUID = 1L;
  private static final Pattern ORIGIN = Pattern.compile("(?i)https?://[^/?#@]++/*+");

  @Override
  public URI convert(String text) {
    if (!ORIGIN.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "TINYHOP_BASE_URL must be a scheme, a host and perhaps a port, with no path, as in https://hop.example");
    }
    return URI.create(text);
  }
}
