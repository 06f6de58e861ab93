package io.tinyhop.redirect.visit;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.tinyhop.batches.Click;
import io.tinyhop.links.rules.Queries;
import io.tinyhop.links.rules.Visit;
import io.tinyhop.visitors.Agent;
import io.tinyhop.visitors.Countries;
import io.tinyhop.visitors.Network;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A request as rules see it. What a rule asks for is worked out once. */
final class RequestVisit implements Visit {
  private static final int LONGEST_LANGUAGES = 200;
  private static final LoadingCache<String, String> LANGUAGES =
      Caffeine.newBuilder()
          .maximumSize(2000)
          .executor(Runnable::run)
          .build(RequestVisit::mostPreferred);

  /** Direct-mapped, and shared without locks: a lost race only works one out again. */
  private static final AtomicReferenceArray<@Nullable Known> AGENTS =
      new AtomicReferenceArray<>(2048);

  private record Known(String header, Agent agent) {}

  private final VisitHeaders request;
  private final Countries countries;
  private final long timeMillis;
  private final String agent;
  private @Nullable Agent described;
  private @Nullable String country;
  private @Nullable String language;
  private byte @Nullable [] address;
  private @Nullable Map<String, List<String>> query;

  RequestVisit(VisitHeaders request, Countries countries, long timeMillis) {
    this.request = request;
    this.countries = countries;
    this.timeMillis = timeMillis;
    this.agent = request.agent();
  }

  @Override
  public long timeMillis() {
    return timeMillis;
  }

  @Override
  public String system() {
    return described().system();
  }

  @Override
  public String device() {
    return described().device();
  }

  @Override
  public String browser() {
    return described().browser();
  }

  @Override
  public String country() {
    if (country == null) {
      String told = VisitorDetails.countryOf(request);
      country =
          told.isEmpty() && countries.hasDatabase()
              ? countries.of(VisitorDetails.networkOf(request.address()))
              : told.isEmpty() ? Countries.UNKNOWN : told;
    }
    return country;
  }

  @Override
  public String language() {
    if (language == null) {
      String header = request.languages();
      language =
          LANGUAGES.get(
              header.length() > LONGEST_LANGUAGES
                  ? header.substring(0, Math.max(0, header.lastIndexOf(',', LONGEST_LANGUAGES)))
                  : header);
    }
    return language;
  }

  @Override
  public byte[] address() {
    if (address == null) {
      address = Network.bytesOf(request.address());
    }
    return address;
  }

  @Override
  public Map<String, List<String>> query() {
    if (query == null) {
      query = Queries.parse(request.query());
    }
    return query;
  }

  @Override
  public long identity() {
    return ((long) request.address().hashCode() << Integer.SIZE) + agent.hashCode();
  }

  private Agent described() {
    if (described == null) {
      int slot = Math.floorMod(agent.hashCode(), AGENTS.length());
      Known known = AGENTS.get(slot);
      if (known == null || !known.header().equals(agent)) {
        known = new Known(agent, Agent.of(agent));
        AGENTS.set(slot, agent.length() <= Click.LONGEST_TEXT ? known : null);
      }
      described = known.agent();
    }
    return described;
  }

  private static String mostPreferred(String header) {
    try {
      return Locale.LanguageRange.parse(header).stream()
          .filter(range -> range.getWeight() > 0)
          .map(Locale.LanguageRange::getRange)
          .findFirst()
          .orElse("");
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return "";
    }
  }
}
