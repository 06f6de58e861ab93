package io.tinyhop.redirect.pages;

import static io.tinyhop.domains.pages.Html.escape;

import io.tinyhop.domains.pages.Html;
import io.tinyhop.links.Card;
import org.jspecify.annotations.Nullable;

/**
 * A link's card, in the Open Graph tags that chats read. It links on, should a person's app pass
 * for a bot.
 */
public final class CardPage {
  private CardPage() {}

  public static Html of(Card card, String location) {
    String tags =
        tag("og:type", "website")
            + tag("og:title", card.title())
            + tag("og:description", card.description())
            + tag("og:image", card.image());
    return new Html(
        """
        <!doctype html>
        <html>
        <head>
        <meta charset="utf-8">
        <title>%1$s</title>
        %2$s<meta name="twitter:card" content="%3$s">
        </head>
        <body><a href="%4$s">%1$s</a></body>
        </html>
        """
            .formatted(
                escape(card.title()),
                tags,
                card.image() == null ? "summary" : "summary_large_image",
                escape(location)),
        "default-src 'none'; base-uri 'none'; frame-ancestors 'none'");
  }

  private static String tag(String property, @Nullable String content) {
    return content == null
        ? ""
        : "<meta property=\"" + property + "\" content=\"" + escape(content) + "\">\n";
  }
}
