package io.tinyhop.counter.visitors;

import io.tinyhop.clicks.BotRules;
import io.tinyhop.counts.stats.Slice;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a User-Agent says of a visitor. The names come from short lists, since a full parser takes a
 * millisecond for each new header, and a visitor could stall the counting by sending only new ones.
 */
record Agent(boolean bot, String browser, String system, String device) {
  private record Sign(String token, String name) {}

  // The first match wins: most browsers also name the ones that they descend from.
  private static final List<Sign> BROWSERS =
      signs(
          "Edg/=Edge",
          "EdgA/=Edge",
          "EdgiOS/=Edge",
          "Edge/=Edge",
          "OPR/=Opera",
          "OPT/=Opera",
          "OPX/=Opera",
          "Opera=Opera",
          "SamsungBrowser/=Samsung Internet",
          "YaBrowser/=Yandex",
          "Vivaldi/=Vivaldi",
          "UCBrowser/=UC Browser",
          "DuckDuckGo/=DuckDuckGo",
          "Ddg/=DuckDuckGo",
          "Brave=Brave",
          "Instagram=Instagram",
          "FBAN/=Facebook",
          "FB_IAB/=Facebook",
          "MicroMessenger/=WeChat",
          "Snapchat/=Snapchat",
          "LinkedInApp=LinkedIn",
          "musical_ly=TikTok",
          "GSA/=Google app",
          "Firefox/=Firefox",
          "FxiOS/=Firefox",
          "CriOS/=Chrome",
          "Chrome/=Chrome",
          "Safari/=Safari",
          "Trident/=Internet Explorer",
          "curl/=curl");
  private static final List<Sign> SYSTEMS =
      signs(
          "iPhone=iOS",
          "iPad=iOS",
          "iPod=iOS",
          "Android=Android",
          "Windows=Windows",
          "CrOS=ChromeOS",
          "Macintosh=macOS",
          "Linux=Linux");

  static Agent of(String header) {
    String system = nameIn(header, SYSTEMS);
    return new Agent(
        BotRules.isBot(header), nameIn(header, BROWSERS), system, deviceOf(header, system));
  }

  private static String deviceOf(String header, String system) {
    return switch (system) {
      case "iOS" -> header.contains("iPad") ? "tablet" : "phone";
      case "Android" -> header.contains("Mobile") ? "phone" : "tablet";
      case Slice.OTHER -> Slice.OTHER;
      default -> "desktop";
    };
  }

  private static String nameIn(String header, List<Sign> signs) {
    return signs.stream()
        .filter(sign -> header.contains(sign.token()))
        .map(Sign::name)
        .findFirst()
        .orElse(Slice.OTHER);
  }

  private static List<Sign> signs(String... pairs) {
    return Stream.of(pairs)
        .map(pair -> pair.split("=", 2))
        .map(pair -> new Sign(pair[0], pair[1]))
        .toList();
  }
}
