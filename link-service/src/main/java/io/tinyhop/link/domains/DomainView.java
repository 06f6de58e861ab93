package io.tinyhop.link.domains;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

record DomainView(
    String host,
    @JsonProperty("default") boolean isDefault,
    @Nullable String rootRedirect,
    @Nullable String notFoundRedirect) {}
