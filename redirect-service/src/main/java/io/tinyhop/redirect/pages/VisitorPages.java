package io.tinyhop.redirect.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tinyhop.stores.Digests;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells a visitor why a short link did not redirect, in one page that loads nothing else. */
public final class VisitorPages {
  private static final String TEMPLATE = readTemplate();
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

  /** The form's first field, which tells its post from one that is meant for the destination. */
  public static final String FORM_MARK = "tinyhop-password-form";

  /** With no action, it posts to the address that was visited, query and all. */
  private static final String FORM =
      """
      <form method="post">
      <input type="hidden" name="%s">
      <label for="password">Password</label>
      <input id="password" name="password" type="password" autocomplete="off" required autofocus>
      <button>Continue</button>
      </form>"""
          .formatted(FORM_MARK);

  /** Only the browser knows what follows the # of the address that was visited. */
  private static final String KEEP_FRAGMENT = "document.links[0].hash=location.hash";

  /**
   * Allows the page's own style sheet and that one script. It has no form-action, which browsers
   * also apply to each redirect after the form, and which would have to name the destination.
   */
  public static final String FORM_SECURITY_POLICY =
      "default-src 'none'; style-src 'sha256-"
          + styleHash()
          + "'; script-src 'sha256-"
          + hashOf(KEEP_FRAGMENT)
          + "'; base-uri 'none'; frame-ancestors 'none'";

  /** For every page without a form. */
  public static final String CONTENT_SECURITY_POLICY =
      FORM_SECURITY_POLICY + "; form-action 'none'";

  private VisitorPages() {}

  /** The title and the explanation are plain text, here as in the other pages. */
  public static String render(int status, String title, String explanation) {
    return fill("Error " + status, title, explanation, "");
  }

  public static String notice(String title, String explanation) {
    return fill("Protected link", title, explanation, "");
  }

  /** The console signs the visitor in on this same host, whose cookie the link then needs. */
  public static String signIn(String title, String explanation, String returnTo) {
    return fill(
        "Private link",
        title,
        explanation,
        "<a href=\"/app/signin?next="
            + URLEncoder.encode(returnTo, UTF_8)
            + "\">Sign in</a><script>"
            + KEEP_FRAGMENT
            + "</script>");
  }

  /** The destinations are in ASCII, so that a look-alike host shows for what it is. */
  public static String preview(List<String> destinations, String shortPath) {
    return fill(
        "Preview",
        destinations.size() == 1 ? "This link leads to" : "This link leads to one of these",
        "",
        destinations.stream()
                .map(url -> "<p class=\"destination\">" + escape(url) + "</p>")
                .collect(Collectors.joining())
            + "<a href=\""
            + escape(shortPath)
            + "\">Follow the link</a><a class=\"aside\" href=\"/app/report?path="
            + URLEncoder.encode(shortPath, UTF_8)
            + "\">Report this link</a>");
  }

  public static String passwordForm(String title, String explanation) {
    return fill("Protected link", title, explanation, FORM);
  }

  private static String fill(String status, String title, String explanation, String form) {
    Map<String, String> values =
        Map.of(
            "status",
            status,
            "title",
            escape(title),
            "explanation",
            escape(explanation),
            "form",
            form);
    // One pass, so that a value which looks like a placeholder stays text.
    return PLACEHOLDER
        .matcher(TEMPLATE)
        .replaceAll(name -> Matcher.quoteReplacement(requireNonNull(values.get(name.group(1)))));
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  private static String readTemplate() {
    try (InputStream template =
        requireNonNull(VisitorPages.class.getResourceAsStream("page.html"))) {
      // A browser hashes the style with bare line feeds, whatever a checkout made of them.
      return new String(template.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String styleHash() {
    return hashOf(
        TEMPLATE.substring(
            TEMPLATE.indexOf("<style>") + "<style>".length(), TEMPLATE.indexOf("</style>")));
  }

  private static String hashOf(String inlined) {
    return Base64.getEncoder().encodeToString(Digests.of("SHA-256", inlined));
  }
}
