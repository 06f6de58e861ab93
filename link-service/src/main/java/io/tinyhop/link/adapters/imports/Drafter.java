package io.tinyhop.link.adapters.imports;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.hash.Hashing;
import com.google.common.net.InternetDomainName;
import io.tinyhop.domains.Domains;
import io.tinyhop.identity.Account;
import io.tinyhop.link.adapters.imports.cells.Cells;
import io.tinyhop.link.adapters.imports.cells.FieldCells;
import io.tinyhop.link.adapters.imports.cells.ShortAddress;
import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.adapters.imports.read.Meanings;
import io.tinyhop.link.adapters.imports.read.Row;
import io.tinyhop.link.adapters.peers.shlink.rules.ShlinkRules;
import io.tinyhop.link.core.Renames;
import io.tinyhop.link.core.arrivals.Draft;
import io.tinyhop.link.parts.addresses.Codes;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.Aliases;
import io.tinyhop.link.parts.fields.Choices;
import io.tinyhop.link.parts.fields.FieldRules;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.link.parts.fields.LinkField;
import io.tinyhop.link.parts.fields.LinkFields;
import io.tinyhop.link.parts.fields.LinkRequest;
import io.tinyhop.link.parts.moderation.AllowedHosts;
import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.destination.Destination;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.statistics.ClickCount;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bson.types.ObjectId;

/** Works out the links that the rows of one import ask for. */
final class Drafter {
  private static final int MOST_ADDRESSES = 20;

  /** These end files' names as well as hosts'. */
  private static final Pattern FILE_ENDING = Pattern.compile("(?i)[^/]*\\.(?:zip|mov|md|py|sh)");

  private static final List<LinkField<?>> LATER_FIELDS =
      LinkFields.ALL.subList(LinkFields.ALL.indexOf(LinkFields.STARTS_AT), LinkFields.ALL.size());

  private static final Pattern COLUMNS_IN_A_HOST =
      Pattern.compile("(?i)(https?://)?[^/?#@:]*[,;|\\t].*");

  /**
   * What a row asks for. Its first link decides how the row is counted, and with none it has a
   * reason.
   */
  record Plan(Row row, List<Draft> links, List<Note.Made> notes) {}

  private final ImportOptions options;
  private final ObjectId importer;
  private final LoadingCache<String, Optional<ObjectId>> owners;

  private final FieldRules rules;
  private final LinkAddresses addresses;
  private final LoadingCache<String, Optional<ObjectId>> accountsByName;
  private final Instant now;
  private final Instant latestExpiry;
  private boolean ignoredCase;

  Drafter(ImportJob.Services services, ImportOptions options, ObjectId importer) {
    this.options = options;
    this.importer = importer;
    this.rules = services.rules();
    this.now = services.clock().instant();
    this.addresses = services.addresses();
    this.latestExpiry = rules.latestExpiry();
    this.accountsByName = remembered(services, services.accounts()::named);
    this.owners =
        remembered(
            services,
            name ->
                services
                    .accounts()
                    .withNameOrAddress(name)
                    .filter(account -> !account.areLinksBlocked()));
  }

  private static LoadingCache<String, Optional<ObjectId>> remembered(
      ImportJob.Services services, Function<String, Optional<Account>> lookup) {
    return Caffeine.newBuilder()
        .maximumWeight(200_000)
        .<String, Optional<ObjectId>>weigher((name, _) -> name.length() + 20)
        .build(name -> services.patience().retrying(() -> lookup.apply(name)).map(Account::id));
  }

  /** The file comes from a shortener whose codes ignore letter case. */
  void expectAnyCase() {
    ignoredCase = true;
  }

  /** A row that cannot become a link is thrown as a {@link Problem}. */
  Plan planOf(Cells cells, Meanings meanings) {
    if (cells.row().get(Column.URL).filter(COLUMNS_IN_A_HOST.asMatchPredicate()).isPresent()) {
      throw Problem.invalid(
          "url",
          "seems to be several cells in one. Give every row the same separator, and a header");
    }
    List<Note.Made> notes = new ArrayList<>();
    LinkRequest request =
        FieldCells.requestOf(cells).set(LinkFields.URL, cells.row().get(Column.URL).orElse(null));
    cells
        .tree(Column.SHLINK_RULES)
        .ifPresent(given -> request.set(LinkFields.RULES, rulesOf(given, notes)));
    Choices asked = rules.choicesOf(request);
    noteIfNoAddress(requireNonNull(request.get(LinkFields.URL)), asked.terms(), notes);
    AccessRules access = AccessRules.of(cells, accountsByName::get, notes);
    LinkTerms terms =
        asked
            .terms()
            .withExpiresAt(expiryOf(cells, notes))
            .withIsPrivate(access.isPrivate() || options.isPrivate())
            .withDisabled(access.disabled() ? Boolean.TRUE : asked.terms().disabled())
            .withViewers(access.viewers())
            .withPasswordHash(access.passwordHash());
    FieldRules.checkConsistent(access.password() == null ? terms : terms.withPasswordHash(""));
    Optional<String> named = cells.value(Column.OWNER);
    Optional<ObjectId> owner = named.flatMap(owners::get);
    List<String> added = new ArrayList<>(options.tags());
    named
        .filter(_ -> owner.isEmpty())
        .ifPresent(
            name -> {
              added.add("owner:" + name);
              notes.add(Note.UNKNOWN_OWNER.about(name));
            });
    var choices = new Choices(terms, labelsOf(cells, asked.labels(), added, notes));
    Instant createdAt = ifReadable(() -> cells.time(Column.CREATED_AT), notes).orElse(now);
    if (createdAt.isAfter(now)) {
      notes.add(Note.CREATED_IN_FUTURE.plain());
      createdAt = now;
    }
    if (cells.flag(Column.HAS_RULES).orElse(false) && cells.value(Column.SHLINK_RULES).isEmpty()) {
      notes.add(Note.RULES.plain());
    }
    var count =
        new ClickCount(
            ifReadable(() -> cells.count(Column.CLICKS), notes).orElse(0L),
            ifReadable(() -> cells.count(Column.BOT_CLICKS), notes).orElse(0L));
    long used = cells.count(Column.USED_CLICKS).orElse(count.clicks() + count.botClicks());

    List<ShortAddress> former = ShortAddress.allOf(cells);
    if (former.size() > MOST_ADDRESSES) {
      throw Problem.invalid("custom links", "must be at most " + MOST_ADDRESSES);
    } else if (former.size() > 1) {
      notes.add(Note.SEVERAL_ADDRESSES.about(former.getFirst().code()));
    }
    List<Draft> links = new ArrayList<>();
    for (ShortAddress address : former) {
      String code = address.code().isEmpty() ? null : Aliases.checked(address.code());
      Domains.Domain domain = addresses.settingsOf(domainOf(address, notes));
      AllowedHosts.check(domain, terms);
      if (ignoredCase && !domain.ignoresCase()) {
        notes.add(Note.IGNORED_CASE.about(addresses.hostOf(domain.name())));
      }
      links.add(
          new Draft(
              owner.orElse(importer),
              domain,
              addresses.codesOf(domain),
              code,
              links.isEmpty() && code != null ? formerCodesOf(cells) : List.of(),
              choices,
              access.password(),
              access.blocked(),
              createdAt,
              links.isEmpty() ? count : ClickCount.NONE,
              used,
              code == null ? variantOf(cells, terms, access, meanings.unreadOf(cells.row())) : 0));
    }
    return new Plan(cells.row(), links, notes);
  }

  /**
   * Unlike a create, an import keeps an expiry that has passed. It shortens one only where the
   * operator allows no link to last.
   */
  private Instant expiryOf(Cells cells, List<Note.Made> notes) {
    Instant expiresAt =
        cells
            .time(Column.EXPIRES_AT)
            .filter(
                time ->
                    time.isBefore(LinkTerms.NEVER)
                        && !cells.flag(Column.NEVER_EXPIRES).orElse(false))
            .orElse(LinkTerms.NEVER);
    if (expiresAt.isAfter(latestExpiry) && !rules.allowsNever()) {
      notes.add(
          (expiresAt.equals(LinkTerms.NEVER) ? Note.LIFETIME : Note.EXPIRY_CUT)
              .about(latestExpiry.toString()));
      return latestExpiry;
    } else if (!expiresAt.isAfter(now)) {
      notes.add(Note.EXPIRED.plain());
    }
    return expiresAt;
  }

  /** For a cell that has no say in where the link leads, or for whom. */
  private static <T> Optional<T> ifReadable(Supplier<Optional<T>> cell, List<Note.Made> notes) {
    try {
      return cell.get();
    } catch (Problem unreadable) {
      notes.add(Note.UNREADABLE.about(unreadable.detail()));
      return Optional.empty();
    }
  }

  private static List<String> formerCodesOf(Cells cells) {
    List<String> codes = cells.list(Column.FORMER_CODES);
    if (codes.size() > Renames.MOST_FORMER_CODES) {
      throw Problem.invalid("former codes", "must be at most " + Renames.MOST_FORMER_CODES);
    }
    return codes.stream().map(Aliases::checked).toList();
  }

  /** A rule that Tinyhop cannot test is no reason to lose the link, or its other rules. */
  private JsonNode rulesOf(JsonNode given, List<Note.Made> notes) {
    ArrayNode kept = JsonNodeFactory.instance.arrayNode();
    for (JsonNode rule : given) {
      try {
        JsonNode one = ShlinkRules.read(kept.arrayNode().add(rule));
        rules.revised(Choices.BLANK, new LinkRequest().set(LinkFields.RULES, one));
        kept.add(one.get(0));
        if (one.get(0).path("when").has("languages")) {
          notes.add(Note.LANGUAGE_RULE.plain());
        }
      } catch (Problem untestable) {
        notes.add(Note.RULE_LEFT_OUT.about(untestable.detail()));
      }
    }
    return kept;
  }

  /** As in a browser, "report.pdf" is taken for a host. */
  private static void noteIfNoAddress(String typed, LinkTerms terms, List<Note.Made> notes) {
    if (!typed.contains(":")
        && Destination.hostOf(terms.url())
            .filter(
                host ->
                    FILE_ENDING.matcher(typed).matches()
                        || (InternetDomainName.isValid(host)
                            && !InternetDomainName.from(host).isUnderPublicSuffix()))
            .isPresent()) {
      notes.add(Note.NO_ADDRESS.about(terms.url()));
    }
  }

  /** A long title is no reason to lose a link. */
  private static LinkLabels labelsOf(
      Cells cells, LinkLabels asked, List<String> added, List<Note.Made> notes) {
    LinkLabels given =
        asked
            .withTitle(cells.row().get(Column.TITLE).orElse(null))
            .withNote(cells.row().get(Column.NOTE).orElse(null))
            .withTags(
                LabelRules.distinct(
                    Stream.concat(added.stream(), cells.list(Column.TAGS).stream())));
    LinkLabels fitted = LabelRules.fitted(given);
    if (!fitted.equals(given)) {
      notes.add(Note.LABELS_CUT.plain());
    }
    return fitted;
  }

  /** As keys have it. A domain that is not set up has been asked about. */
  String domainOf(ShortAddress address, List<Note.Made> notes) {
    Optional<String> known = addresses.knownDomain(address.host());
    if (known.isEmpty()) {
      notes.add(Note.UNKNOWN_DOMAIN.about(address.host()));
    }
    return known
        .filter(_ -> !address.host().isEmpty())
        .or(options::domain)
        .orElseGet(addresses::defaultDomain);
  }

  /** The same for the same row on any day, and past the attempts of a plain request. */
  private static int variantOf(Cells cells, LinkTerms terms, AccessRules access, String unread) {
    List<Object> choices =
        List.of(
            cells.time(Column.EXPIRES_AT).map(Instant::toEpochMilli).orElse(0L),
            Objects.requireNonNullElse(terms.maxClicks(), 0L),
            access.password() != null || access.passwordHash() != null,
            access.blocked(),
            terms.redirectStatus(),
            terms.forwardQuery());
    // These count only where they are set, so that rows without them keep their codes.
    int later =
        LATER_FIELDS.stream()
            .mapToInt(
                field -> {
                  Object value = field.show(new Choices(terms, LinkLabels.NONE), Map.of());
                  return Objects.equals(value, field.show(Choices.BLANK, Map.of()))
                      ? 0
                      : (field.name() + value).hashCode();
                })
            .sum();
    String apart = unread + cells.value(Column.CREATED_AT).orElse("");
    later += apart.isEmpty() ? 0 : Hashing.murmur3_32_fixed().hashUnencodedChars(apart).asInt();
    return later == 0
            && choices.equals(List.of(0L, 0L, false, false, LinkTerms.DEFAULT_STATUS, true))
        ? 0
        : Codes.CANDIDATES + ((choices.hashCode() + later) >>> 2);
  }
}
