package io.tinyhop.link.manage;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;

/** A link as the API shows it to its owner. */
public record LinkView(
    String id,
    String code,
    String shortUrl,
    String url,
    @JsonProperty("private") boolean isPrivate,
    String status,
    Instant createdAt,
    Instant expiresAt,
    int version,
    long clicks,
    long botClicks) {}
