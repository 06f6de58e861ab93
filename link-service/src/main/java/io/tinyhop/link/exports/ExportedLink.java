package io.tinyhop.link.exports;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.tinyhop.link.manage.LinkView;
import io.tinyhop.link.spreadsheet.Formulas;
import io.vertx.core.json.JsonArray;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A link in an export. Imports read these names for good: add to them, and never change one. */
record ExportedLink(
    String shortUrl,
    String domain,
    String code,
    String url,
    @Nullable String title,
    List<String> tags,
    Instant createdAt,
    Instant expiresAt,
    long clicks,
    long botClicks,
    @Nullable Long maxClicks,
    @Nullable Long usedClicks,
    @JsonProperty("private") boolean isPrivate,
    List<String> viewers,
    boolean hasPassword,
    @Nullable String passwordHash,
    int redirectStatus,
    boolean forwardQuery,
    String status) {
  static final List<String> HEADER =
      List.of(
          "shortUrl",
          "domain",
          "code",
          "url",
          "title",
          "tags",
          "createdAt",
          "expiresAt",
          "clicks",
          "botClicks",
          "maxClicks",
          "usedClicks",
          "private",
          "viewers",
          "hasPassword",
          "passwordHash",
          "redirectStatus",
          "forwardQuery",
          "status");

  static ExportedLink of(LinkView view, @Nullable String passwordHash, long used) {
    return new ExportedLink(
        view.shortUrl(),
        view.domain(),
        view.code(),
        view.url(),
        view.title(),
        view.tags(),
        view.createdAt(),
        view.expiresAt(),
        view.clicks(),
        view.botClicks(),
        view.maxClicks(),
        view.maxClicks() == null ? null : used,
        view.isPrivate(),
        view.viewers(),
        view.hasPassword(),
        passwordHash,
        view.redirectStatus(),
        view.forwardQuery(),
        view.status());
  }

  List<String> cells() {
    return Stream.<@Nullable Object>of(
            shortUrl,
            domain,
            code,
            url,
            title,
            cellOf(tags),
            createdAt,
            expiresAt,
            clicks,
            botClicks,
            maxClicks,
            usedClicks,
            isPrivate,
            cellOf(viewers),
            hasPassword,
            passwordHash,
            redirectStatus,
            forwardQuery,
            status)
        .map(value -> Formulas.disarmed(Objects.toString(value, "")))
        .toList();
  }

  /** With commas, unless they would split it wrongly. */
  private static String cellOf(List<String> items) {
    boolean plain =
        items.stream()
            .noneMatch(item -> item.contains(",") || item.contains("|") || item.startsWith("["));
    return plain ? String.join(", ", items) : new JsonArray(items).encode();
  }
}
