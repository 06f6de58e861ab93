package io.tinyhop.domains.pages;

import static io.tinyhop.domains.pages.Html.escape;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tinyhop.domains.Brand;
import io.tinyhop.stores.Digests;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A domain's pages for one visitor. They need no script, and load nothing but the logo.
 *
 * @param logo its address, if there is one to show
 */
public record VisitorPages(@Nullable Brand brand, @Nullable String logo, PageTexts.Words words) {
  public static final String REPORT_PATH = "/app/report";
  public static final String LOGO_PATH = "/app/logo.png";

  /** The form's first field, which tells its post from one that is meant for the destination. */
  public static final String FORM_MARK = "link-password-form";

  private static final String TEMPLATE = PageTexts.resource("page.html");
  private static final String STYLE = PageTexts.resource("page.css");
  private static final String STYLE_HASH = hashOf(STYLE);
  private static final String OWN_MARK = PageTexts.resource("mark.svg");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

  /** Only the browser knows what follows the # of the address that was visited. */
  private static final String KEEP_FRAGMENT = "document.links[0].hash=location.hash";

  /**
   * Why a visit was not redirected. {@code uri} is what was visited, to which a sign-in leads back.
   */
  public Html refusal(PageKind kind, int status, String uri) {
    return switch (kind) {
      case PASSWORD, WRONG_PASSWORD -> fill(kind, words.get("label.protected"), passwordForm());
      case WITHHELD -> fill(kind, words.get("label.protected"), "");
      // The console signs the visitor in on this same host, whose cookie the link then needs.
      case SIGN_IN, NOT_SHARED ->
          fill(
              kind,
              words.get("label.private"),
              "<a href=\"/app/signin?next=%s\">%s</a><script>%s</script>"
                  .formatted(URLEncoder.encode(uri, UTF_8), text("button.sign-in"), KEEP_FRAGMENT));
      case REPORTED -> fill(kind, "", "");
      default -> fill(kind, words.get("label.error") + " " + status, "");
    };
  }

  /** For a request that only a program makes, whose author needs the reason. That is in English. */
  public Html refusal(int status, String reason) {
    return fill(
        PageKind.REFUSED,
        words.get("label.error") + " " + status,
        "<p lang=\"en\">" + escape(reason) + "</p>");
  }

  /** The destinations are in ASCII, so that a look-alike host shows for what it is. */
  public Html preview(List<String> destinations, String shortPath) {
    return fill(
        PageKind.PREVIEW,
        words.get("label.preview"),
        destinations.stream()
                .map(url -> "<p class=\"destination\">" + escape(url) + "</p>")
                .collect(Collectors.joining())
            + (destinations.size() > 1 ? "<p>" + text("preview.several") + "</p>" : "")
            + "<a href=\"%s\">%s</a><a class=\"aside\" href=\"%s?path=%s\">%s</a>"
                .formatted(
                    escape(shortPath),
                    text("button.follow"),
                    REPORT_PATH,
                    URLEncoder.encode(shortPath, UTF_8),
                    text("button.report")));
  }

  /** {@code isIncomplete} after a report that was refused for its fields. */
  public Html report(String shortUrl, boolean isIncomplete) {
    return fill(
        PageKind.REPORT,
        isIncomplete ? words.get("report.incomplete") : "",
        """
        <form method="post" action="/api/reports">
        <label for="link">%s</label>
        <input id="link" name="shortUrl" value="%s" inputmode="url" maxlength="2000" required>
        <label for="reason">%s</label>
        <input id="reason" name="reason" maxlength="2000" pattern=".*\\S.*" required>
        <label for="contact">%s</label>
        <input id="contact" name="contact" maxlength="300">
        <button>%s</button>
        </form>"""
            .formatted(
                text("field.link"),
                escape(shortUrl),
                text("field.reason"),
                text("field.contact"),
                text("button.send")));
  }

  /** With no action, it posts to the address that was visited, query and all. */
  private String passwordForm() {
    return """
        <form method="post">
        <input type="hidden" name="%s">
        <label for="password">%s</label>
        <input id="password" name="password" type="password" autocomplete="off" required autofocus>
        <button>%s</button>
        </form>"""
        .formatted(FORM_MARK, text("field.password"), text("button.continue"));
  }

  private Html fill(PageKind kind, String label, String more) {
    String style = brand == null ? STYLE : STYLE + colorsOf(brand);
    Map<String, String> values =
        Map.of(
            "language",
            words.language(),
            "name",
            brand == null ? "Tinyhop" : escape(brand.name()),
            "style",
            style,
            "header",
            brand == null ? OWN_MARK : headerOf(brand),
            "label",
            escape(label),
            "title",
            text(kind.label() + ".title"),
            "explanation",
            text(kind.label() + ".text"),
            "more",
            more,
            "footer",
            brand == null ? text("footer.plain") : footerOf(brand));
    return new Html(
        // One pass, so that a value which looks like a placeholder stays text.
        PLACEHOLDER
            .matcher(TEMPLATE)
            .replaceAll(
                name -> Matcher.quoteReplacement(requireNonNull(values.get(name.group(1))))),
        "default-src 'none'; style-src "
            + (brand == null ? STYLE_HASH : hashOf(style))
            + "; script-src "
            + hashOf(KEEP_FRAGMENT)
            + "; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
            // Browsers also apply form-action to each redirect after a form, so it would have to
            // name the destination.
            + (more.contains("<form") ? "" : "; form-action 'none'"));
  }

  /** The stripe carries no meaning, so it has the colour whatever its contrast. */
  private static String colorsOf(Brand brand) {
    return ":root { --accent: %s; } @media (prefers-color-scheme: dark) { :root { --accent: %s; } } main { border-top: .375rem solid %s; }"
        .formatted(
            brand.accentOnLight(),
            brand.accentOnDark(),
            requireNonNullElse(brand.color(), "var(--line)"));
  }

  private String headerOf(Brand brand) {
    return "<header>"
        + (logo == null
            ? ""
            : "<img src=\"" + escape(logo) + "\" alt=\"\" width=\"56\" height=\"56\">")
        + escape(brand.name())
        + "</header>";
  }

  private String footerOf(Brand brand) {
    String contact = brand.contact();
    return link(brand.imprintUrl(), text("footer.imprint"))
        + link(brand.privacyUrl(), text("footer.privacy"))
        + (contact == null
            ? ""
            : contact.matches("https?://\\S+")
                ? link(contact, text("footer.contact"))
                : contact.matches("[\\w.+-]+@[\\w.-]+")
                    ? link("mailto:" + contact, escape(contact))
                    : "<span>" + escape(contact) + "</span>");
  }

  private static String link(@Nullable String address, String label) {
    return address == null
        ? ""
        : "<a href=\"" + escape(address) + "\" rel=\"noreferrer\">" + label + "</a>";
  }

  private String text(String key) {
    return escape(words.get(key));
  }

  private static String hashOf(String inlined) {
    return "'sha256-" + Base64.getEncoder().encodeToString(Digests.of("SHA-256", inlined)) + "'";
  }
}
