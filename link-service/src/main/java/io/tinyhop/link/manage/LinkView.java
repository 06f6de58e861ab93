package io.tinyhop.link.manage;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A link as the API shows it to its owner. */
public record LinkView(
    String id,
    String code,
    String domain,
    String shortUrl,
    String url,
    @Nullable String title,
    List<String> tags,
    @JsonProperty("private") boolean isPrivate,
    List<String> viewers,
    boolean hasPassword,
    @Nullable Long maxClicks,
    int redirectStatus,
    boolean forwardQuery,
    String status,
    Instant createdAt,
    Instant expiresAt,
    int version,
    long clicks,
    long botClicks) {}
