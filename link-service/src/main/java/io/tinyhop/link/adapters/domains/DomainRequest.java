package io.tinyhop.link.adapters.domains;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.node.NullNode;
import io.tinyhop.api.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an admin sets for a domain. A field other than the redirects is kept when it is absent. */
final class DomainRequest {
  @JsonProperty
  @JsonDeserialize(using = Texts.OnlyString.class)
  @Nullable String rootRedirect;

  @JsonProperty
  @JsonDeserialize(using = Texts.OnlyString.class)
  @Nullable String notFoundRedirect;

  private @Nullable List<@Nullable String> teams;
  private @Nullable Boolean ignoreCase;
  private @Nullable String baseUrl;

  private @Nullable Boolean staffOnly;
  private @Nullable List<@Nullable String> alsoKnownAs;
  private @Nullable List<@Nullable String> allowedHosts;

  /** Those of {@link FaceRules} that the request names, where null asks for the default. */
  private final Map<String, JsonNode> face = new HashMap<>();

  @JsonAnySetter
  void setFace(String name, @Nullable JsonNode value) {
    face.put(name, value == null ? NullNode.getInstance() : value);
  }

  Map<String, JsonNode> face() {
    return face;
  }

  @JsonSetter("staffOnly")
  void setStaffOnly(@Nullable Boolean only) {
    staffOnly = Boolean.TRUE.equals(only);
  }

  Optional<Boolean> staffOnly() {
    return Optional.ofNullable(staffOnly);
  }

  @JsonSetter("alsoKnownAs")
  void setAlsoKnownAs(@Nullable List<@Nullable String> names) {
    alsoKnownAs = names == null ? new ArrayList<>() : names;
  }

  @Nullable List<@Nullable String> alsoKnownAs() {
    return alsoKnownAs;
  }

  @JsonSetter("allowedHosts")
  void setAllowedHosts(@Nullable List<@Nullable String> hosts) {
    allowedHosts = hosts == null ? new ArrayList<>() : hosts;
  }

  @Nullable List<@Nullable String> allowedHosts() {
    return allowedHosts;
  }

  @JsonSetter("ignoreCase")
  void setIgnoreCase(@Nullable Boolean ignore) {
    ignoreCase = Boolean.TRUE.equals(ignore);
  }

  Optional<Boolean> ignoreCase() {
    return Optional.ofNullable(ignoreCase);
  }

  @JsonSetter("baseUrl")
  @JsonDeserialize(using = Texts.OnlyString.class)
  void setBaseUrl(@Nullable String url) {
    baseUrl = url == null ? "" : url.strip();
  }

  /** Empty text asks for the default. */
  Optional<String> baseUrl() {
    return Optional.ofNullable(baseUrl);
  }

  @JsonSetter("teams")
  void setTeams(@Nullable List<@Nullable String> ids) {
    teams = ids == null ? new ArrayList<>() : ids;
  }

  /** Null when the request does not name them. */
  @Nullable List<@Nullable String> teams() {
    return teams;
  }
}
