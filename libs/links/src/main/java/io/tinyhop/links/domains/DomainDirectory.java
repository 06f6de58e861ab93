package io.tinyhop.links.domains;

import io.tinyhop.links.LinkKeys;
import jakarta.inject.Singleton;

/** The domains that are set up, for code that may block. */
@Singleton
public class DomainDirectory {
  private final Domains domains;

  DomainDirectory(Domains domains) {
    this.domains = domains;
  }

  /** Whether a canonical host name is one of the domains besides the default. */
  public boolean has(String host) {
    return !host.equals(LinkKeys.DEFAULT_DOMAIN) && domains.findByIdOptional(host).isPresent();
  }
}
