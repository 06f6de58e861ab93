package io.tinyhop.link.parts.moderation;

import com.google.common.net.InternetDomainName;
import io.tinyhop.links.Sites;
import io.tinyhop.links.destination.Destination;
import io.tinyhop.links.destination.InvalidDestinationException;
import io.tinyhop.service.problems.Problem;
import java.util.Set;

/** Reads the host names that an operator types. */
public final class HostNames {
  /** Top-level domains that are also what a machine on a company's own network is often called. */
  private static final Set<String> ALSO_MACHINES =
      Set.of(
          "wiki app blog build chat cloud data dev drive email help office search support team tools video"
              .split(" "));

  private HostNames() {}

  public static String siteOf(String typed) {
    try {
      String site = Sites.ofHost(Destination.canonicalHost(typed.strip())).getFirst();
      if (site.isEmpty() || site.startsWith(".") || site.contains("*")) {
        throw Problem.invalid("host", "must be a plain host name, which covers its subdomains too");
      }
      return site;
    } catch (InvalidDestinationException e) {
      throw Problem.invalid("host", "is not a host name");
    }
  }

  /**
   * Whether it is what a registry sells names under, such as com or co.uk. A company's github.io is
   * not.
   */
  public static boolean isPublicSuffix(String site) {
    return !ALSO_MACHINES.contains(site)
        && InternetDomainName.isValid(site)
        && InternetDomainName.from(site).isRegistrySuffix();
  }
}
