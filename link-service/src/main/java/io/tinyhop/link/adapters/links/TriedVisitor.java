package io.tinyhop.link.adapters.links;

import io.tinyhop.api.Parameters;
import io.tinyhop.api.TimeRange;
import io.tinyhop.link.parts.fields.ConditionReader;
import io.tinyhop.links.rules.Queries;
import io.tinyhop.links.rules.Visit;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.visitors.Countries;
import io.tinyhop.visitors.Network;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** A visitor whom an owner makes up, to see where a link would send them. */
public class TriedVisitor {
  private static final String OTHER = "other";

  @RestQuery public @Nullable String system;
  @RestQuery public @Nullable String device;
  @RestQuery public @Nullable String browser;
  @RestQuery public @Nullable String country;
  @RestQuery public @Nullable String language;
  @RestQuery public @Nullable String address;
  @RestQuery public @Nullable String query;
  @RestQuery public @Nullable String at;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record MadeUp(
      long timeMillis,
      String system,
      String device,
      String browser,
      String country,
      String language,
      byte[] address,
      Map<String, List<String>> query,
      long identity)
      implements Visit {}

  Visit toVisit(Instant now) {
    byte[] bytes = Parameters.given(address).map(Network::bytesOf).orElse(new byte[0]);
    if (bytes.length == 0 && Parameters.given(address).isPresent()) {
      throw Problem.invalid("address", "must be an IP address, such as 192.0.2.7");
    }
    return new MadeUp(
        Parameters.given(at).map(text -> TimeRange.startOf("at", text)).orElse(now).toEpochMilli(),
        Parameters.given(system).map(text -> ConditionReader.system("system", text)).orElse(OTHER),
        Parameters.given(device).map(text -> ConditionReader.device("device", text)).orElse(OTHER),
        Parameters.given(browser)
            .map(text -> ConditionReader.browser("browser", text))
            .orElse(OTHER),
        Parameters.given(country)
            .map(text -> ConditionReader.country("country", text))
            .orElse(Countries.UNKNOWN),
        Parameters.given(language).orElse("").strip().toLowerCase(Locale.ROOT),
        bytes,
        Queries.parse(
            Parameters.given(query).map(text -> text.replaceFirst("^\\?", "")).orElse(null)),
        0);
  }
}
