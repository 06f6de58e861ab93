package io.tinyhop.link.adapters.domains;

import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.moderation.HostNames;
import io.tinyhop.links.destination.Destination;
import io.tinyhop.links.destination.InvalidDestinationException;
import io.tinyhop.links.domains.DomainDirectory;
import io.tinyhop.links.domains.DomainTable;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Decides whom a domain may be kept for, what it may be called, and where its links may lead. */
@Singleton
class StaffRules {
  private static final int MOST_NAMES = 10;
  private static final int MOST_HOSTS = 200;
  private static final Pattern BARE_NAME = Pattern.compile("(?!localhost$)[a-z][a-z0-9-]{0,62}");

  private final DomainDirectory directory;
  private final LinkAddresses addresses;
  private final boolean isSignUpOpen;

  StaffRules(
      DomainDirectory directory,
      LinkAddresses addresses,
      @ConfigProperty(name = "tinyhop.sign-up") String signUp) {
    this.directory = directory;
    this.addresses = addresses;
    this.isSignUpOpen = !signUp.equalsIgnoreCase("closed");
  }

  @Nullable Boolean staffOnly(DomainRequest request, Domain before) {
    if (request.staffOnly().orElse(false) && isSignUpOpen) {
      throw ProblemType.CONFLICT.because(
          "While anyone can sign up, anyone is staff. Set TINYHOP_SIGNUP=closed first.");
    }
    return request.staffOnly().orElse(before.isForStaff()) ? true : null;
  }

  @Nullable List<String> bareNames(DomainRequest request, Domain before) {
    DomainTable table = directory.read();
    if (table.alsoKnownAs(before.name()) != null) {
      throw ProblemType.CONFLICT.because("Another domain is also known by this name.");
    }
    return revised(
        "alsoKnownAs",
        request.alsoKnownAs(),
        before.alsoKnownAs(),
        MOST_NAMES,
        typed -> {
          String name = typed.strip().toLowerCase(Locale.ROOT);
          Domain holder = table.alsoKnownAs(name);
          if (!BARE_NAME.matcher(name).matches()) {
            throw Problem.invalid("alsoKnownAs", "must each be one word with no dot, such as go");
          } else if (name.equals(before.name())
              || addresses.knownDomain(name).isPresent()
              || (holder != null && !holder.name().equals(before.name()))) {
            throw Problem.invalid("alsoKnownAs", "has " + name + ", which names a domain already");
          }
          return name;
        });
  }

  @Nullable List<String> allowedHosts(DomainRequest request, Domain before) {
    return revised(
        "allowedHosts",
        request.allowedHosts(),
        before.allowedHosts(),
        MOST_HOSTS,
        typed -> {
          try {
            String host = Destination.canonicalHost(typed.strip()).replaceFirst("\\.$", "");
            if (host.matches("[a-z0-9_.-]++") && !HostNames.isPublicSuffix(host)) {
              return host;
            }
            throw notHosts();
          } catch (InvalidDestinationException e) {
            throw notHosts();
          }
        });
  }

  private static Problem notHosts() {
    return Problem.invalid(
        "allowedHosts", "must each be a host name of your own, such as example.org");
  }

  private static @Nullable List<String> revised(
      String field,
      @Nullable List<@Nullable String> typed,
      @Nullable List<String> before,
      int most,
      UnaryOperator<String> checked) {
    if (typed == null) {
      return before;
    } else if (typed.size() > most) {
      throw Problem.invalid(field, "must be at most " + most);
    }
    Set<String> names = new LinkedHashSet<>();
    for (String name : typed) {
      names.add(checked.apply(name == null ? "" : name));
    }
    return names.isEmpty() ? null : List.copyOf(names);
  }
}
