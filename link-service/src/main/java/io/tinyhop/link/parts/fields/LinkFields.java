package io.tinyhop.link.parts.fields;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Restriction;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a link. Create, edit, history, replies, export and import all go by this list.
 * Programs and stored files depend on the names: add to them, and never change one.
 */
public final class LinkFields {
  private static final Map<String, LinkField<?>> BY_NAME = new LinkedHashMap<>();

  public static final LinkField<String> URL =
      declare(
          LinkField.term(
                  "url",
                  ValueType.URL,
                  LinkTerms::url,
                  (terms, url, rules) -> terms.leadingTo(rules.destination("url", url)))
              .repeatable());

  public static final LinkField<String> TITLE =
      declare(
          LinkField.label(
                  "title",
                  ValueType.TEXT,
                  LinkLabels::title,
                  (labels, title, _) -> labels.withTitle(LabelRules.title(title)))
              .repeatable());

  public static final LinkField<List<String>> TAGS =
      declare(
          LinkField.label(
                  "tags",
                  ValueType.TEXTS,
                  LinkLabels::tags,
                  (labels, tags, _) -> labels.withTags(LabelRules.tags("tags", tags)))
              .repeatable());

  public static final LinkField<Boolean> PRIVATE =
      declare(
          LinkField.term(
                  "private",
                  ValueType.FLAG,
                  LinkTerms::isPrivate,
                  (terms, on, _) -> terms.withIsPrivate(requireNonNullElse(on, false)))
              .imposing(Restriction.PRIVATE)
              .repeatable());

  public static final LinkField<List<String>> VIEWERS =
      declare(
          LinkField.term(
                  "viewers",
                  ValueType.TEXTS,
                  LinkTerms::viewers,
                  (terms, names, rules) -> terms.withViewers(rules.viewers(names)))
              .shownBy(
                  (link, usernames) ->
                      link.terms().viewers().stream()
                          .map(usernames::get)
                          .filter(Objects::nonNull)
                          .toList())
              .repeatable());

  public static final LinkField<Instant> EXPIRES_AT =
      declare(
          LinkField.term(
              "expiresAt",
              ValueType.TIME,
              LinkTerms::expiresAt,
              (terms, time, rules) -> terms.withExpiresAt(rules.expiry(time))));

  public static final LinkField<Long> MAX_CLICKS =
      declare(
          LinkField.term(
                  "maxClicks",
                  ValueType.NUMBER,
                  LinkTerms::maxClicks,
                  (terms, most, _) -> terms.withMaxClicks(FieldRules.clickLimit(most)))
              .imposing(Restriction.CLICK_LIMIT));

  public static final LinkField<Long> REDIRECT_STATUS =
      declare(
          LinkField.term(
              "redirectStatus",
              ValueType.NUMBER,
              LinkTerms::redirectStatus,
              (terms, status, _) -> terms.withRedirectStatus(FieldRules.redirectStatus(status))));

  public static final LinkField<Boolean> FORWARD_QUERY =
      declare(
          LinkField.term(
              "forwardQuery",
              ValueType.FLAG,
              LinkTerms::forwardQuery,
              (terms, on, _) -> terms.withForwardQuery(requireNonNullElse(on, true))));

  public static final LinkField<String> PASSWORD =
      declare(
          LinkField.term(
                  "password",
                  ValueType.TEXT,
                  LinkTerms::passwordHash,
                  (terms, password, rules) -> terms.withPasswordHash(rules.passwordHash(password)))
              .imposing(Restriction.PASSWORD)
              .secret("hasPassword"));

  public static final LinkField<Boolean> NEVER_EXPIRES =
      declare(
          LinkField.term(
              "neverExpires",
              ValueType.FLAG,
              LinkTerms::neverExpires,
              (terms, on, rules) -> terms.withExpiresAt(rules.expiry(terms, on))));

  public static final LinkField<Instant> STARTS_AT =
      declare(
          LinkField.term(
                  "startsAt",
                  ValueType.TIME,
                  LinkTerms::startsAt,
                  (terms, time, _) -> terms.withStartsAt(time))
              .imposing(Restriction.START));

  public static final LinkField<Boolean> DISABLED =
      declare(
          LinkField.term(
              "disabled",
              ValueType.FLAG,
              LinkTerms::isSwitchedOff,
              (terms, on, _) -> terms.withDisabled(onlyIfOn(on))));

  public static final LinkField<String> FALLBACK_URL =
      declare(
          LinkField.term(
              "fallbackUrl",
              ValueType.URL,
              terms -> terms.fallback() == null ? null : terms.fallback().url(),
              (terms, url, rules) ->
                  terms.withFallback(
                      url == null || url.isBlank() ? null : rules.target("fallbackUrl", url))));

  public static final LinkField<JsonNode> RULES =
      declare(
          LinkField.term(
              "rules",
              ValueType.TREE,
              RuleViews::rulesOf,
              (terms, list, rules) -> terms.withRules(new RuleReader(rules::target).rules(list))));

  public static final LinkField<JsonNode> SPLIT =
      declare(
          LinkField.term(
              "split",
              ValueType.TREE,
              RuleViews::splitOf,
              (terms, list, rules) -> terms.withSplit(new RuleReader(rules::target).split(list))));

  public static final LinkField<Boolean> FORWARD_PATH =
      declare(
          LinkField.term(
              "forwardPath",
              ValueType.FLAG,
              LinkTerms::forwardsPath,
              (terms, on, _) -> terms.withForwardPath(onlyIfOn(on))));

  public static final LinkField<Boolean> OVERRIDE_QUERY =
      declare(
          LinkField.term(
              "overrideQuery",
              ValueType.FLAG,
              LinkTerms::overridesQuery,
              (terms, on, _) -> terms.withOverrideQuery(onlyIfOn(on))));

  public static final LinkField<Boolean> CRAWLABLE =
      declare(
          LinkField.label(
              "crawlable",
              ValueType.FLAG,
              LinkLabels::isCrawlable,
              (labels, on, _) -> labels.withCrawlable(onlyIfOn(on))));

  public static final LinkField<String> NOTE =
      declare(
          LinkField.label(
              "note",
              ValueType.TEXT,
              LinkLabels::note,
              (labels, note, _) -> labels.withNote(LabelRules.note(note))));

  public static final LinkField<JsonNode> CARD =
      declare(
          LinkField.term(
              "card",
              ValueType.TREE,
              Cards::show,
              (terms, card, _) -> terms.withCard(Cards.read(card))));

  /** In the order of their declarations. */
  public static final List<LinkField<?>> ALL = List.copyOf(BY_NAME.values());

  private LinkFields() {}

  public static Optional<LinkField<?>> named(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  /** Whether one of a link's fields admits some visits and refuses others. */
  static boolean anyProtects(LinkTerms terms) {
    return ALL.stream()
        .flatMap(field -> field.restriction().stream())
        .anyMatch(imposed -> imposed.protects() && imposed.isOn(terms, 0));
  }

  /** A flag that is off is not stored. */
  private static @Nullable Boolean onlyIfOn(@Nullable Boolean on) {
    return Boolean.TRUE.equals(on) ? on : null;
  }

  private static <T> LinkField<T> declare(LinkField<T> field) {
    BY_NAME.put(field.name(), field);
    return field;
  }
}
