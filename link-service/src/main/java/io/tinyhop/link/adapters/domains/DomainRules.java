package io.tinyhop.link.adapters.domains;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.link.parts.addresses.Codes;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.destination.Destination;
import io.tinyhop.links.destination.InvalidDestinationException;
import io.tinyhop.service.problems.Problem;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Decides what a domain's name and fields may be. */
@Singleton
class DomainRules {
  private static final int MOST_TEAMS = 1000;

  /** The underscore is left out, so no name is the default domain's marker. */
  private static final Pattern HOST_NAME = Pattern.compile("[a-z0-9-]++(?:\\.[a-z0-9-]++)*+");

  private static final Pattern PORT = Pattern.compile(":\\d{1,5}$");
  private static final Pattern ORIGIN = Pattern.compile("(?i:https?)://[^/?#@\\\\]++");
  private static final Pattern CONSOLE = Pattern.compile("(?i:https?)://[^/?#\\\\]++/app/");

  private final LinkAddresses addresses;
  private final Teams teams;

  private final StaffRules staff;
  private final FaceRules face;

  DomainRules(LinkAddresses addresses, Teams teams, StaffRules staff, FaceRules face) {
    this.face = face;
    this.staff = staff;
    this.addresses = addresses;
    this.teams = teams;
  }

  /** The name that keys have for a host. */
  String nameOf(String typed) {
    String host;
    try {
      host =
          Destination.canonicalHost(PORT.matcher(typed).replaceFirst("")).replaceFirst("\\.$", "");
    } catch (InvalidDestinationException e) {
      throw notAHostName();
    }
    if (PORT.matcher(typed)
        .results()
        .anyMatch(port -> Double.parseDouble(port.group().substring(1)) > 65_535)) {
      throw notAHostName();
    }
    if (addresses.knownDomain(host).filter(LinkKeys.DEFAULT_DOMAIN::equals).isPresent()
        && !host.isEmpty()) {
      return LinkKeys.DEFAULT_DOMAIN;
    } else if (!HOST_NAME.matcher(host).matches()) {
      throw notAHostName();
    }
    return host;
  }

  /** {@code host} is as it was typed, perhaps with a port. */
  Domain revised(Domain before, String host, DomainRequest request) {
    String name = before.name();
    FaceRules.refuseOthers(request);
    List<@Nullable String> teamIds = request.teams();
    return new Domain(
        name,
        locationOf("rootRedirect", request.rootRedirect, name),
        locationOf("notFoundRedirect", request.notFoundRedirect, name),
        baseUrlOf(request.baseUrl().or(() -> withPort(host)), before),
        teamIds == null ? before.teams() : teamsOf(teamIds, before),
        request.ignoreCase().orElse(before.ignoresCase()) ? true : null,
        staff.staffOnly(request, before),
        staff.bareNames(request, before),
        staff.allowedHosts(request, before),
        FaceRules.revised(request, "brand", before.brand(), FaceRules::brand),
        FaceRules.revised(request, "language", before.language(), face::language),
        FaceRules.revised(request, "tracking", before.tracking(), FaceRules::tracking),
        FaceRules.revised(request, "codeLength", before.codeLength(), FaceRules::codeLength),
        FaceRules.revised(
            request,
            "codeAlphabet",
            before.codeAlphabet(),
            value -> Codes.alphabetNamed(value.asText())));
  }

  /** "x.example:8443" is short for a base URL with the installation's scheme. */
  private Optional<String> withPort(String host) {
    return Optional.of(host)
        .filter(PORT.asPredicate())
        .map(
            _ ->
                URI.create(addresses.baseUrlOf(addresses.defaultDomain())).getScheme()
                    + "://"
                    + host);
  }

  private @Nullable String baseUrlOf(Optional<String> asked, Domain before) {
    String name = before.name();
    String text = asked.orElse("").replaceFirst("/$", "");
    if (asked.isEmpty() || text.equals(addresses.baseUrlOf(name))) {
      return before.baseUrl();
    } else if (name.equals(LinkKeys.DEFAULT_DOMAIN) || name.equals(addresses.defaultDomain())) {
      if (text.isEmpty()) {
        return before.baseUrl();
      }
      throw Problem.invalid("baseUrl", "of the default domain is set by TINYHOP_BASE_URL");
    } else if (text.isEmpty()) {
      return null;
    }
    try {
      Destination base = Destination.parse(text, Set.of());
      if (!ORIGIN.matcher(text).matches() || !name.equals(base.host()) || base.port() < 1) {
        throw Problem.invalid(
            "baseUrl",
            "must be the domain's own name with a scheme and perhaps a port, such as https://"
                + name
                + ":8443");
      }
      return base.scheme()
          + "://"
          + name
          + (base.port() == (base.scheme().equals("https") ? 443 : 80) ? "" : ":" + base.port());
    } catch (InvalidDestinationException e) {
      throw Problem.invalid("baseUrl", String.valueOf(e.getMessage()));
    }
  }

  /**
   * Null for none. A deleted team may stay on the list, which would otherwise open the domain to
   * all.
   */
  private @Nullable List<ObjectId> teamsOf(List<@Nullable String> typed, Domain before) {
    if (typed.size() > MOST_TEAMS) {
      throw Problem.invalid("teams", "must be at most " + MOST_TEAMS);
    }
    Set<ObjectId> ids = new LinkedHashSet<>();
    for (String text : typed) {
      if (text == null || !ObjectId.isValid(text)) {
        throw notTeams();
      }
      ids.add(new ObjectId(text));
    }
    Set<ObjectId> known = new HashSet<>(teams.withIds(ids).keySet());
    known.addAll(requireNonNullElse(before.teams(), List.of()));
    if (!known.containsAll(ids)) {
      throw notTeams();
    }
    return ids.isEmpty() ? null : List.copyOf(ids);
  }

  private static Problem notTeams() {
    return Problem.invalid("teams", "must each be the id of a team");
  }

  private static Problem notAHostName() {
    return Problem.invalid("host", "must be a host name, such as go.example.com");
  }

  private @Nullable String locationOf(String field, @Nullable String url, String domain) {
    if (url == null) {
      return null;
    }
    try {
      Destination destination = Destination.parse(url, Set.of());
      boolean comesBack =
          addresses.leadsHere(destination)
              || domain.equals(destination.host())
              || (domain + ".").equals(destination.host());
      if (comesBack && !CONSOLE.matcher(destination.location()).matches()) {
        throw Problem.invalid(field, "leads to this shortener itself, which could make a loop");
      }
      return destination.location();
    } catch (InvalidDestinationException e) {
      throw Problem.invalid(field, String.valueOf(e.getMessage()));
    }
  }
}
