package io.tinyhop.auth.site;

import io.tinyhop.domains.Brand;
import io.tinyhop.domains.Domains;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Where people reach Tinyhop. It comes from the settings, never from what a request's Host says.
 */
@Singleton
public class Site {
  private final URI base;
  private final Domains domains;

  Site(@ConfigProperty(name = "tinyhop.base-url") URI base, Domains domains) {
    this.base = base;
    this.domains = domains;
  }

  public String origin() {
    return originOf(base);
  }

  /** The default domain's. */
  public Optional<Brand> brand() {
    return domains
        .findByIdOptional(base.getHost().toLowerCase(Locale.ROOT))
        .or(() -> domains.findByIdOptional(Domains.DEFAULT))
        .map(Domains.Domain::brand);
  }

  /** What mail calls it. */
  public String name() {
    return brand().map(Brand::name).orElse("Tinyhop");
  }

  public boolean usesTls() {
    return "https".equalsIgnoreCase(base.getScheme());
  }

  /** A page of the console with a secret in its fragment, which no server and no log sees. */
  public String pageWith(String page, String secret) {
    return origin() + "/app/" + page + "#" + secret;
  }

  public boolean isHome(String host) {
    return host.equalsIgnoreCase(base.getHost());
  }

  /** The origin of a short domain other than the base URL's, if it is set up. */
  public Optional<String> originOfDomain(String host) {
    if (isHome(host)) {
      return Optional.empty();
    }
    return domains
        .findByIdOptional(host.toLowerCase(Locale.ROOT))
        .filter(domain -> !domain.name().equals(Domains.DEFAULT))
        .map(
            domain ->
                domain.baseUrl() != null
                    ? domain.baseUrl()
                    : base.getScheme()
                        + "://"
                        + domain.name()
                        + (base.getPort() < 0 ? "" : ":" + base.getPort()))
        .or(
            () ->
                domains
                    .findByIdOptional(Domains.DEFAULT)
                    .map(Domains.Domain::baseUrl)
                    .map(URI::create)
                    .filter(former -> host.equalsIgnoreCase(former.getHost()))
                    .map(Site::originOf));
  }

  private static String originOf(URI url) {
    return url.getScheme() + "://" + url.getRawAuthority();
  }
}
