package io.tinyhop.auth.sso;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tinyhop.auth.invitations.InvitationCookie;
import io.tinyhop.auth.signin.TokenIssuer;
import io.tinyhop.auth.site.Site;
import io.tinyhop.auth.tickets.Tickets;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Secrets;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.ClientAddress;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a single sign-on. The provider knows one callback, on the base URL, and a cookie
 * belongs to one host. So a visitor on another short domain is sent to the base URL, and back with
 * a code that is good once, on that domain, in the browser that set out from it.
 */
@Singleton
class SignOns {
  private static final String CONSOLE = "/app/";
  private static final String BROWSER_COOKIE = "tinyhop_sign_on";
  private static final String NEXT = "next";
  private static final String DOMAIN = "domain";
  private static final String BROWSER = "browser";

  /** A path on this host. Browsers read a second slash, or a backslash, as the start of another. */
  private static final Pattern OWN_PATH = Pattern.compile("/(?![/\\\\]|api/oidc)[!-~]{0,8000}");

  private final Provider provider;
  private final People people;
  private final Tickets tickets;
  private final Accounts accounts;
  private final TokenIssuer tokens;
  private final Site site;
  private final Limits limits;

  SignOns(
      Provider provider,
      People people,
      Tickets tickets,
      Accounts accounts,
      TokenIssuer tokens,
      Site site,
      Limits limits) {
    this.provider = provider;
    this.people = people;
    this.tickets = tickets;
    this.accounts = accounts;
    this.tokens = tokens;
    this.site = site;
    this.limits = limits;
  }

  /** Each step returns where the browser goes next. */
  String begin(
      RoutingContext context,
      Optional<String> asked,
      Optional<String> domain,
      Optional<String> browser) {
    String next = asked.orElse(CONSOLE);
    if (!OWN_PATH.matcher(next).matches()
        || domain
            .filter(
                host ->
                    site.originOfDomain(host).isEmpty()
                        || browser.filter(hash -> hash.length() < 100).isEmpty())
            .isPresent()) {
      throw Refusal.BAD_NEXT.raised();
    }
    String host = hostOf(context);
    if (!site.isHome(host)) {
      return toTheBaseUrl(context, host, next);
    }
    return toTheProvider(
        context,
        null,
        domain
            .map(from -> Map.of(NEXT, next, DOMAIN, from, BROWSER, browser.orElseThrow()))
            .orElse(Map.of(NEXT, next)));
  }

  String connect(RoutingContext context, Account account) {
    if (!site.isHome(hostOf(context))) {
      throw ProblemType.CONFLICT.because(
          "Do this at " + site.origin() + ", to which the provider returns.");
    }
    return toTheProvider(context, Tickets.Holder.of(account), Map.of(NEXT, CONSOLE + "settings"));
  }

  String comeBack(RoutingContext context, String state) {
    Tickets.Ticket visit =
        tickets.redeem(Tickets.Kind.PROVIDER_VISIT, state).orElseThrow(Refusal.STALE::raised);
    // From here on, a refusal's page can offer to try again for the same destination.
    if (!visit.notes().containsKey(DOMAIN)) {
      context.put(NEXT, visit.notes().get(NEXT));
    }
    Person person = provider.finish(context);
    Account account =
        people.accountOf(
            person,
            Optional.ofNullable(visit.holder())
                .map(holder -> holder.in(accounts).orElseThrow(Refusal.STALE::raised)),
            InvitationCookie.tokenIn(context.request()));

    String domain = visit.notes().get(DOMAIN);
    return domain == null
        ? openSession(context, account, visit)
        : site.originOfDomain(domain).orElseThrow(Refusal.BAD_NEXT::raised)
            + SingleSignOnResource.PATH
            + "/finish?code="
            + tickets.issue(Tickets.Kind.DOMAIN_SESSION, Tickets.Holder.of(account), visit.notes());
  }

  String finishOnDomain(RoutingContext context, String code) {
    Cookie browser = context.request().getCookie(BROWSER_COOKIE);
    Tickets.Ticket ticket =
        tickets
            .redeem(Tickets.Kind.DOMAIN_SESSION, code)
            .filter(
                found ->
                    browser != null
                        && Secrets.hash(browser.getValue()).equals(found.notes().get(BROWSER))
                        && hostOf(context).equalsIgnoreCase(found.notes().get(DOMAIN)))
            .orElseThrow(Refusal.STALE::raised);
    return openSession(
        context,
        requireNonNull(ticket.holder()).in(accounts).orElseThrow(Refusal.DISABLED::raised),
        ticket);
  }

  static String pageFor(RoutingContext context, Refusal refusal) {
    String next = context.get(NEXT);
    return CONSOLE
        + "signin?refused="
        + refusal.label()
        + (next == null ? "" : "&next=" + URLEncoder.encode(next, UTF_8));
  }

  private String toTheBaseUrl(RoutingContext context, String host, String next) {
    String login =
        site.origin() + SingleSignOnResource.PATH + "/login?next=" + URLEncoder.encode(next, UTF_8);
    Optional<String> origin = site.originOfDomain(host);
    if (origin.isEmpty()) {
      return login;
    }
    // Kept if there is one, so that two tabs can sign in at once.
    String secret =
        Optional.ofNullable(context.request().getCookie(BROWSER_COOKIE))
            .map(Cookie::getValue)
            .filter(value -> value.matches("[\\w-]{43}"))
            .orElseGet(Secrets::generate);
    context
        .response()
        .addCookie(
            Cookie.cookie(BROWSER_COOKIE, secret)
                .setPath(SingleSignOnResource.PATH)
                .setMaxAge(Tickets.Kind.PROVIDER_VISIT.lifetime().toSeconds())
                .setHttpOnly(true)
                .setSameSite(CookieSameSite.LAX)
                .setSecure(origin.get().startsWith("https:")));
    return login + "&domain=" + host + "&browser=" + Secrets.hash(secret);
  }

  private String toTheProvider(
      RoutingContext context, Tickets.@Nullable Holder connecting, Map<String, String> notes) {
    limits.take(Limit.SIGN_IN_BY_ADDRESS, ClientAddress.of(context.request()), 1);
    Provider.Visit visit = provider.begin(context);
    tickets.keep(Tickets.Kind.PROVIDER_VISIT, visit.state(), connecting, notes);
    return visit.url();
  }

  private String openSession(RoutingContext context, Account account, Tickets.Ticket ticket) {
    boolean overTls =
        site.originOfDomain(hostOf(context))
            .map(origin -> origin.startsWith("https:"))
            .orElseGet(site::usesTls);
    context
        .response()
        .headers()
        .add(
            "Set-Cookie",
            tokens.cookieFor(
                account, "single sign-on", ClientAddress.of(context.request()), overTls));
    return requireNonNull(ticket.notes().get(NEXT));
  }

  private static String hostOf(RoutingContext context) {
    return Optional.ofNullable(context.request().authority()).map(HostAndPort::host).orElse("");
  }
}
