package io.tinyhop.link.parts.search;

import java.util.List;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Whose links are searched, under which keys, and leading to which site. Null is any. */
public record Scope(@Nullable ObjectId owner, @Nullable List<String> keys, @Nullable String site) {
  public static Scope of(ObjectId owner) {
    return new Scope(owner, null, null);
  }
}
