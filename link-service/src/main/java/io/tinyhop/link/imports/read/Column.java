package io.tinyhop.link.imports.read;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What a cell can mean, and the names that files give it, the likeliest first. */
public enum Column {
  URL(
      "longurl destinationurl originalurl targeturl destination target longlink originallink fullurl url urls redirecturl linkurl website webaddress href"),
  CODE("shortcode code keyword alias slug customalias customslug backhalf"),
  SHORT_URL("shorturl shortlink bitlink shortenedurl shortenedlink"),
  CUSTOM_URLS("customlink custombitlink custombitlinks customlinks"),
  DOMAIN("domain shortdomain"),
  TITLE("title linktitle name description"),
  TAGS("tags tag labels"),
  CREATED_AT("createdat datecreated created createddate creationdate createdon timestamp date"),
  EXPIRES_AT(
      "expiresat validuntil expirein expires expiry expirydate expiration expirationdate expireson"),
  STARTS_AT("validsince"),
  MAX_CLICKS("maxclicks maxvisits clicklimit"),
  USED_CLICKS("usedclicks"),
  CLICKS(
      "nonbots clicks totalclicks visits visitcount visitscount engagements totalengagements hits clickcount"),
  BOT_CLICKS("botclicks bots"),
  PRIVATE("private isprivate"),
  PUBLIC("public ispublic"),
  VIEWERS("viewers"),
  PASSWORD("password"),
  HAS_PASSWORD("haspassword passwordprotected protected"),
  PASSWORD_HASH("passwordhash"),
  REDIRECT_STATUS("redirectstatus"),
  FORWARD_QUERY("forwardquery"),
  HAS_RULES("hasredirectrules"),
  BANNED("banned"),
  STATUS("status visibility");

  /** A row that is cut off before one of these could open up a link. */
  static final Set<Column> PROTECTING =
      Set.of(MAX_CLICKS, PRIVATE, PUBLIC, VIEWERS, PASSWORD, HAS_PASSWORD, PASSWORD_HASH, BANNED);

  private static final Pattern DECORATION = Pattern.compile("\\([^()]{0,20}\\)|[^\\p{L}\\p{N}]");
  private final String names;

  Column(String names) {
    this.names = names;
  }

  /** Without letter case, spaces, punctuation, or a remark in brackets. */
  static String plain(String name) {
    return DECORATION.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Where each column is among plain names. */
  static Map<Column, Integer> placesAmong(List<String> names) {
    Map<Column, Integer> places = new EnumMap<>(Column.class);
    for (Column column : values()) {
      Arrays.stream(column.names.split(" "))
          .filter(names::contains)
          .findFirst()
          .ifPresent(name -> places.put(column, names.indexOf(name)));
    }
    // These words mean one thing in a shortener's export, and another in a spreadsheet.
    if (names.contains("target") && names.contains("source") && names.contains("hits")) {
      places.putIfAbsent(CODE, names.indexOf("source"));
    }
    if (names.contains("address")
        && (names.contains("target") || !(places.containsKey(URL) || names.contains("link")))) {
      places.putIfAbsent(places.containsKey(URL) ? CODE : URL, names.indexOf("address"));
    }
    if (names.contains("link")) {
      places.putIfAbsent(places.containsKey(URL) ? SHORT_URL : URL, names.indexOf("link"));
    }
    return places;
  }
}
