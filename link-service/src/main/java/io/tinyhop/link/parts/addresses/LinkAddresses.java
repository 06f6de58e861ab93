package io.tinyhop.link.parts.addresses;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tinyhop.domains.Domains;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.Spellings;
import io.tinyhop.links.destination.Destination;
import io.tinyhop.links.destination.InvalidDestinationException;
import io.tinyhop.links.domains.DomainDirectory;
import io.tinyhop.links.domains.DomainTable;
import io.tinyhop.service.problems.Problem;
import jakarta.inject.Singleton;
import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Turns the domain that a request names into the one in a link's key, and a link into its address.
 *
 * <p>The base URL's links are stored under a marker, so its host can be renamed. But when it moves
 * to a domain that an admin had added, both sets of links exist, and both must go on working: that
 * domain's links become the default ones, and the marker's keep the former base URL.
 */
@Singleton
public class LinkAddresses {
  public static final String KEPT_FOR_TEAMS =
      "The domain is kept for certain teams. Choose another, or ask an admin.";

  private static final Pattern LOOPBACK =
      Pattern.compile("(.*\\.)?localhost|127(\\.\\d+){3}|0\\.0\\.0\\.0|\\[::1?]");

  private static final Pattern PORT = Pattern.compile(":\\d{1,5}$");
  private static final Pattern SHORT_URL =
      Pattern.compile("(?i)(?:https?://)?([^/?#\\s:@]+)(?::\\d+)?/([^?#\\s]+?)/?(?:[?#]\\S*)?");

  /** An address under which codes are printed. */
  private record Base(String url, Destination parts) {
    static Base of(String url) {
      return new Base(url, Destination.parse(url, Set.of()));
    }

    String host() {
      return withoutLastDot(requireNonNull(parts.host()));
    }

    boolean answersAt(String otherHost, int port) {
      // A site on a standard port answers, or forwards, on the other standard port too.
      return machineOf(otherHost).equals(machineOf(host()))
          && (port == parts.port() || (isStandard(port) && isStandard(parts.port())));
    }
  }

  private final DomainDirectory domains;
  private final Base home;
  private final Codes usualCodes;
  private volatile Base former;

  LinkAddresses(DomainDirectory domains, LinkSettings settings) {
    this.domains = domains;
    this.home = Base.of(settings.baseUrl().toString().replaceAll("/+$", ""));
    this.former = home;
    try {
      this.usualCodes =
          new Codes(settings.codeLength(), Codes.alphabetNamed(settings.codeAlphabet()));
    } catch (Problem invalid) {
      throw new IllegalArgumentException(
          "TINYHOP_CODE_LENGTH must be from 4 to 16, and TINYHOP_CODE_ALPHABET base62 or readable",
          invalid);
    }
  }

  String baseUrl() {
    return home.url();
  }

  String baseHost() {
    return home.host();
  }

  /** The domain of a request that names none, as keys have it. */
  public String defaultDomain() {
    return domains.table().has(home.host()) ? home.host() : LinkKeys.DEFAULT_DOMAIN;
  }

  /** The default domain when none is named. It refuses a name that is not set up. */
  public String domainOf(@Nullable String name) {
    return knownDomain(name)
        .orElseThrow(
            () -> Problem.invalid("domain", "is not one of the domains that are set up here"));
  }

  public boolean isOpenTo(String domain, ObjectId owner) {
    return domains.table().isOpenTo(domain, owner);
  }

  /** Empty for a host name that is not set up. */
  public Optional<String> knownDomain(@Nullable String name) {
    if (name == null || name.isBlank()) {
      return Optional.of(defaultDomain());
    }
    try {
      String host =
          withoutLastDot(Destination.canonicalHost(PORT.matcher(name.strip()).replaceFirst("")));
      return domains.table().has(host)
          ? Optional.of(host)
          : Optional.of(LinkKeys.DEFAULT_DOMAIN).filter(marker -> host.equals(hostOf(marker)));
    } catch (InvalidDestinationException e) {
      throw Problem.invalid("domain", "is not a host name");
    }
  }

  public String keyOf(String code, @Nullable String domain) {
    return keyOn(domainOf(domain), Normalizer.normalize(code, Normalizer.Form.NFC));
  }

  /** For a domain as keys have it, and a code in its composed form. */
  public String keyOn(String domain, String code) {
    return LinkKeys.of(settingsOf(domain), code);
  }

  /** For a domain as keys have it. */
  public Domains.Domain settingsOf(String domain) {
    return domains.table().named(domain);
  }

  public Codes codesOf(Domains.Domain domain) {
    return new Codes(
        requireNonNullElse(domain.codeLength(), usualCodes.length()),
        requireNonNullElse(domain.codeAlphabet(), usualCodes.alphabet()));
  }

  /** The domain whose brand the sign-in page has under a Host header. */
  public Domains.Domain brandedAt(@Nullable String host) {
    DomainTable table = domains.table();
    return table.brandedFor(table.serving(host));
  }

  /** The key that a code has on each domain. */
  public List<String> keysOnEveryDomain(String code) {
    String composed = Normalizer.normalize(code, Normalizer.Form.NFC);
    return domains.table().all().stream().map(domain -> LinkKeys.of(domain, composed)).toList();
  }

  /** The key of the link that some text would be the short URL of, with or without its scheme. */
  public Optional<String> keyOfShortUrl(String text) {
    Matcher url = SHORT_URL.matcher(text.strip());
    try {
      return url.matches()
          ? knownDomain(url.group(1))
              .map(
                  _ ->
                      keyOf(
                          URLDecoder.decode(url.group(2).replace("+", "%2B"), UTF_8), url.group(1)))
          : Optional.empty();
    } catch (Problem | IllegalArgumentException notAnAddress) {
      return Optional.empty();
    }
  }

  public String hostOf(Link link) {
    return hostOf(link.domain());
  }

  public String hostOf(String domain) {
    return domain.equals(LinkKeys.DEFAULT_DOMAIN) ? baseOfMarker().host() : domain;
  }

  /** In ASCII. */
  public String shortUrl(Link link) {
    return shortUrl(link.domain(), link.code());
  }

  public String shortUrl(String domain, String code) {
    return baseUrlOf(domain) + "/" + Spellings.encoded(code);
  }

  /** A domain with no scheme and port of its own has the default one's, as they share a gateway. */
  public String baseUrlOf(String domain) {
    if (domain.equals(LinkKeys.DEFAULT_DOMAIN)) {
      return baseOfMarker().url();
    } else if (domain.equals(home.host())) {
      return home.url();
    }
    int port = home.parts().port();
    return requireNonNullElse(
        domains.table().named(domain).baseUrl(),
        home.parts().scheme() + "://" + domain + (isStandard(port) ? "" : ":" + port));
  }

  /** Whether a visitor who is sent there comes back to this shortener. */
  public boolean leadsHere(Destination destination) {
    if (destination.host() == null) {
      return false;
    }
    String host = withoutLastDot(destination.host());
    return home.answersAt(host, destination.port())
        || baseOfMarker().answersAt(host, destination.port())
        || (!machineOf(host).equals(machineOf(home.host())) && domains.table().has(host));
  }

  private Base baseOfMarker() {
    DomainTable table = domains.table();
    String recorded = table.standard().baseUrl();
    if (recorded == null || !table.has(home.host())) {
      return home;
    }
    if (!former.url().equals(recorded)) {
      former = Base.of(recorded);
    }
    return former;
  }

  private static String withoutLastDot(String host) {
    return host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
  }

  private static String machineOf(String host) {
    return LOOPBACK.matcher(host).matches() ? "localhost" : host;
  }

  private static boolean isStandard(int port) {
    return port == 80 || port == 443;
  }

  /** The default domain's first. */
  public List<String> hostsOpenTo(ObjectId owner) {
    return Stream.concat(
            Stream.of(defaultDomain()),
            domains.table().all().stream().map(Domains.Domain::name).sorted())
        .filter(domain -> isOpenTo(domain, owner))
        .map(this::hostOf)
        .distinct()
        .limit(100)
        .toList();
  }
}
