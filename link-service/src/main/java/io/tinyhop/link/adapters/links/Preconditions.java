package io.tinyhop.link.adapters.links;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.link.parts.views.LinkView;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** {@code ETag} and {@code If-Match}: a link's tag is its version. */
final class Preconditions {
  private Preconditions() {}

  static RestResponse<LinkView> tagged(RestResponse.Status status, LinkView link) {
    return RestResponse.ResponseBuilder.create(status, link)
        .header("ETag", "\"" + link.version() + "\"")
        .build();
  }

  /** A bare version matches too, as does a tag that a compressing proxy has made weak. */
  static IntPredicate versionsIn(@Nullable String ifMatch) {
    Set<String> tags =
        Stream.of(requireNonNullElse(ifMatch, "*").split(",", -1))
            .map(tag -> tag.strip().replaceAll("^W/|\"", ""))
            .collect(Collectors.toSet());
    return version -> tags.contains("*") || tags.contains(Integer.toString(version));
  }
}
