package io.tinyhop.link.adapters.webhooks;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.events.EventType;
import io.tinyhop.outbound.AddressPolicy;
import io.tinyhop.service.problems.Problem;
import jakarta.inject.Singleton;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a webhook's address and events. */
@Singleton
class WebhookRules {
  private static final int LONGEST_URL = 2000;
  private static final List<String> TYPES =
      Stream.of(EventType.values()).map(EventType::label).toList();

  private final AddressPolicy policy;

  WebhookRules(AddressPolicy policy) {
    this.policy = policy;
  }

  String url(@Nullable String typed) {
    URI url;
    try {
      url = new URI(requireNonNullElse(typed, "").strip());
    } catch (URISyntaxException _) {
      url = URI.create("");
    }
    if (url.getHost() == null
        || !String.valueOf(url.getScheme()).matches("(?i)https?")
        || url.getPort() > 65_535
        || url.getUserInfo() != null
        || url.toASCIIString().length() > LONGEST_URL) {
      throw Problem.invalid(
          "url",
          "must be an http or https address of up to "
              + LONGEST_URL
              + " characters, with no username or password");
    } else if (policy.rulesOut(url.getHost())) {
      throw Problem.invalid(
          "url", "is not a public address, and the operator has not allowed its network");
    }
    return url.toASCIIString();
  }

  List<String> events(@Nullable List<@Nullable String> typed) {
    if (typed == null
        || typed.isEmpty()
        || !typed.stream().allMatch(type -> type != null && TYPES.contains(type))) {
      throw Problem.invalid("events", "must list one or more of " + String.join(", ", TYPES));
    }
    return TYPES.stream().filter(typed::contains).toList();
  }
}
