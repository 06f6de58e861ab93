package io.tinyhop.link.parts.fields;

import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a caller asks of a link, in no API's words. A field that is named as null asks for its
 * default.
 */
public final class LinkRequest {
  private final Map<LinkField<?>, @Nullable Object> values = new HashMap<>();
  private @Nullable String alias;
  private @Nullable String domain;
  private @Nullable Long codeLength;
  private boolean reuse = true;

  public <T> LinkRequest set(LinkField<T> field, @Nullable T value) {
    values.put(field, value);
    return this;
  }

  public LinkRequest withAlias(@Nullable String chosen) {
    alias = chosen;
    return this;
  }

  public LinkRequest onDomain(@Nullable String host) {
    domain = host;
    return this;
  }

  public LinkRequest withCodeLength(@Nullable Long length) {
    codeLength = length;
    return this;
  }

  /** Empty means the domain's. */
  public Optional<Integer> codeLength() {
    return Optional.ofNullable(codeLength).map(Ints::saturatedCast);
  }

  /** Without reuse, even a plain request makes a new link. */
  public LinkRequest reusing(boolean allowed) {
    reuse = allowed;
    return this;
  }

  public boolean names(LinkField<?> field) {
    return values.containsKey(field);
  }

  @SuppressWarnings("unchecked") // set() admits nothing else.
  public <T> @Nullable T get(LinkField<T> field) {
    return (T) values.get(field);
  }

  /** Empty means that a code is to be generated. */
  public Optional<String> alias() {
    return Optional.ofNullable(alias).filter(text -> !text.isEmpty());
  }

  public @Nullable String domain() {
    return domain;
  }

  /** A plain request gives the same link each time. Any other makes a new one. */
  public boolean isPlain() {
    return reuse
        && alias().isEmpty()
        && values.entrySet().stream()
            .allMatch(field -> field.getKey().isRepeatable() || field.getValue() == null);
  }
}
