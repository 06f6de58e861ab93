package io.tinyhop.link.adapters.imports.read;

import com.google.common.base.CaseFormat;
import io.tinyhop.link.parts.fields.LinkField;
import io.tinyhop.link.parts.fields.LinkFields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a cell can mean, and the names that files give it, the likeliest first. */
public final class Column {
  private static final Pattern DECORATION = Pattern.compile("\\([^()]{0,20}\\)|[^\\p{L}\\p{N}]");
  private static final List<Column> ALL = new ArrayList<>();

  public static final Column URL =
      new Column(
          "url",
          "longurl destinationurl originalurl targeturl destination target longlink originallink fullurl url urls redirecturl linkurl website webaddress href");
  public static final Column CODE =
      new Column(
          "code",
          "shortcode code keyword alias slug customalias customslug backhalf shortname handle shortcut customcode customname customback");
  public static final Column SHORT_URL =
      new Column(
          "short url",
          "shorturl shortlink bitlink shortenedurl shortenedlink customshortlink customshorturl shortaddress tinyurl");
  public static final Column CUSTOM_URLS =
      new Column("custom urls", "customlink custombitlink custombitlinks customlinks");
  public static final Column DOMAIN = new Column("domain", "domain shortdomain");
  public static final Column TITLE =
      new Column("title", "title linktitle name description pagetitle headline");
  public static final Column TAGS = new Column("tags", "tags tag labels category");
  public static final Column NOTE = new Column("note", "notes");
  public static final Column CREATED_AT =
      new Column(
          "created at",
          "createdat datecreated created createddate creationdate createdon timestamp date");
  public static final Column EXPIRES_AT =
      new Column(
          "expires at",
          "expiresat validuntil expirein expires expiry expirydate expiration expirationdate expireson");
  public static final Column STARTS_AT = new Column("starts at", "validsince");
  public static final Column MAX_CLICKS =
      new Column("max clicks", "maxclicks maxvisits clicklimit");
  public static final Column USED_CLICKS = new Column("used clicks", "usedclicks");
  public static final Column CLICKS =
      new Column(
          "clicks",
          "nonbots clicks totalclicks visits visitcount visitscount engagements totalengagements hits clickcount");
  public static final Column BOT_CLICKS = new Column("bot clicks", "botclicks bots");
  public static final Column PRIVATE = new Column("private", "private isprivate");
  public static final Column PUBLIC = new Column("public", "public ispublic");
  public static final Column VIEWERS = new Column("viewers", "viewers");
  public static final Column PASSWORD = new Column("password", "password");
  public static final Column HAS_PASSWORD =
      new Column("has password", "haspassword passwordprotected protected");
  public static final Column PASSWORD_HASH = new Column("password hash", "passwordhash");
  public static final Column HAS_RULES = new Column("has rules", "hasredirectrules");
  public static final Column SHLINK_RULES = new Column("redirect rules", "redirectrules");
  public static final Column FORMER_CODES = new Column("former codes", "formercodes");
  public static final Column NEVER_EXPIRES = new Column("never expires", "neverexpires");
  public static final Column BANNED = new Column("banned", "banned");
  public static final Column STATUS = new Column("status", "status visibility");

  public static final Column OWNER =
      new Column("owner", "owner owneremail createdby username user author email");

  /** Only a row of a log has these. */
  public static final Column REFERRER = new Column("referrer");

  public static final Column AGENT = new Column("user agent");
  public static final Column COUNTRY = new Column("country");
  public static final Column BOT = new Column("bot");

  /** The fields that an import treats in its own way, so as to lose no link and open none. */
  private static final Set<LinkField<?>> OWN_WAY =
      Set.of(
          LinkFields.URL,
          LinkFields.TITLE,
          LinkFields.TAGS,
          LinkFields.NOTE,
          LinkFields.EXPIRES_AT,
          LinkFields.NEVER_EXPIRES,
          LinkFields.PRIVATE,
          LinkFields.VIEWERS,
          LinkFields.PASSWORD);

  /** Every other field, with the column above that has its name, or else one of its own. */
  public static final Map<LinkField<?>, Column> PLAIN_FIELDS = plainFields();

  public static final List<Column> DATES = List.of(CREATED_AT, EXPIRES_AT, STARTS_AT);

  /** A row that is cut off before one of these could open up a link. */
  static final Set<Column> PROTECTING =
      Set.of(MAX_CLICKS, PRIVATE, PUBLIC, VIEWERS, PASSWORD, HAS_PASSWORD, PASSWORD_HASH, BANNED);

  private final String label;
  private final List<String> names;

  private Column(String label, String names) {
    this.label = label;
    // The label is a name too, so that a sheet of rejected rows can be sent again.
    this.names = Stream.concat(Stream.of(names.split(" ")), Stream.of(plain(label))).toList();
    ALL.add(this);
  }

  private Column(String label) {
    this.label = label;
    this.names = List.of();
  }

  private static Map<LinkField<?>, Column> plainFields() {
    Map<LinkField<?>, Column> columns = new LinkedHashMap<>();
    for (LinkField<?> field : LinkFields.ALL) {
      String name = plain(field.name());
      if (!OWN_WAY.contains(field)) {
        columns.put(
            field,
            ALL.stream()
                .filter(column -> column.names.contains(name))
                .findFirst()
                .orElseGet(
                    () ->
                        new Column(
                            field.name().replaceAll("(?=\\p{Upper})", " ").toLowerCase(Locale.ROOT),
                            name)));
      }
    }
    return Collections.unmodifiableMap(columns);
  }

  public static List<Column> all() {
    return List.copyOf(ALL);
  }

  /** By its name in the API, or any that a file can give it. */
  public static Optional<Column> named(String name) {
    return ALL.stream().filter(column -> column.names.contains(plain(name))).findFirst();
  }

  /** As the API names it, such as {@code createdAt}. */
  public String field() {
    return CaseFormat.LOWER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, label.replace(' ', '_'));
  }

  /** As a message names it. */
  @Override
  public String toString() {
    return label;
  }

  /** Without letter case, spaces, punctuation, or a remark in brackets. */
  static String plain(String name) {
    return DECORATION.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Where each column is among plain names. */
  static Map<Column, Integer> placesAmong(List<String> names) {
    Map<Column, Integer> places = new HashMap<>();
    for (Column column : ALL) {
      column.names.stream()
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
