package io.tinyhop.batches;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Tells crawlers, link previews and scanners from people, by what kind of thing a User-Agent says.
 * A person is a browser, or a tool or HTTP library that someone ran. A bot that copies a browser's
 * header exactly passes as a person.
 */
public final class BotRules {
  /** Well past any real header. Reading no further bounds the work. */
  private static final int MAX_LENGTH = 1024;

  /** What robots call themselves and their work, and the engines that drive browsers for them. */
  private static final List<String> TELLING_WORDS =
      words(
          """
          bot crawl spider scrap scan preview fetcher monitor uptime check validat verif archiv
          index feed rss probe audit inspect survey synthetic -agent externalhit unfurl embed
          headless phantomjs lighthouse puppeteer playwright selenium prerender screenshot
          """);

  /** Previews and services whose header is otherwise a library's or a browser's. */
  private static final List<String> SERVICES =
      words("mastodon pleroma akkoma misskey gotosocial friendica google- -google");

  /**
   * What draws a link's preview in a chat or a social network. None is in the header of such an
   * app's own browser.
   */
  private static final List<String> CARD_READERS =
      words(
          """
      facebookexternalhit facebot twitterbot linkedinbot slackbot telegrambot discordbot
      skypeuripreview microsoftpreview pinterestbot redditbot mattermost-bot cardyb synapse/ vkshare
      kakaotalk-scrap line-poker iframely embedly mastodon/ pleroma akkoma misskey/ summalybot gotosocial friendica
      """);

  /** Phones and in-app browsers whose names happen to contain a telling word or an address. */
  private static final Pattern INNOCENT =
      Pattern.compile("cubot|channel/google\\S*|embedded ?wb|\\bcom\\.[\\w.]++");

  /** Tools and libraries, by how their default header starts. */
  private static final List<String> CLIENTS =
      words(
          """
          curl libcurl pycurl wget httpie xh/ hurl/ aria2 postman insomnia bruno thunder
          java apache-http okhttp ahc/ jetty/ jersey/ reactornetty vert.x ktor dalvik/
          python aiohttp urllib go-http go-resty fasthttp node undici axios got deno/ bun/
          ruby faraday rest-client http.rb guzzle php symfony libwww-perl lwp http-tiny
          dart reqwest ureq restsharp hackney alamofire k6/ lynx/ w3m/ links elinks/ dillo/ netsurf/
          """);

  /** The same, for those that put something else first, such as the name of an app. */
  private static final List<String> CLIENT_MARKS =
      words("powershell/ cfnetwork/ httpclient http-client");

  /** Operators of robots leave a site or a mailbox to complain to. */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "https?:|www\\.|@[a-z]|[a-z0-9]\\.(?:com|net|org|io|ai|co|info|app|dev|de|fr|ru)\\b");

  /** A platform, then an engine. Internet Explorer alone among browsers says "compatible". */
  private static final Pattern BROWSER =
      Pattern.compile(
          "mozilla/\\d\\.0 \\((?:compatible; msie |(?!.*compatible).*(?:applewebkit/|gecko))|opera/|ucweb/");

  private BotRules() {}

  public static boolean isBot(String userAgent) {
    String agent = plain(userAgent);
    if (agent.isEmpty()) {
      return false;
    }
    if (tells(agent)) {
      return true;
    }
    if (CLIENTS.stream().anyMatch(agent::startsWith)) {
      return false;
    }
    if (ADDRESS.matcher(agent).find()) {
      return true;
    }
    return !BROWSER.matcher(agent).lookingAt() && !containsAny(agent, CLIENT_MARKS);
  }

  /** A crawler or a preview by its own word, which a program that is merely unknown is not. */
  public static boolean saysItIsOne(String userAgent) {
    String agent = plain(userAgent);
    return tells(agent) || agent.startsWith("whatsapp/");
  }

  /** Not search engines, which must see what people see. */
  public static boolean drawsCards(String userAgent) {
    String agent = plain(userAgent);
    return containsAny(agent, CARD_READERS) || agent.startsWith("whatsapp/");
  }

  private static String plain(String userAgent) {
    String header = userAgent.substring(0, Math.min(userAgent.length(), MAX_LENGTH));
    return INNOCENT.matcher(header.strip().toLowerCase(Locale.ROOT)).replaceAll("_");
  }

  private static boolean tells(String agent) {
    return containsAny(agent, TELLING_WORDS) || containsAny(agent, SERVICES);
  }

  private static boolean containsAny(String agent, List<String> words) {
    return words.stream().anyMatch(agent::contains);
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+"));
  }
}
