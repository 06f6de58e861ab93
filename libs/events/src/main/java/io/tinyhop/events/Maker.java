package io.tinyhop.events;

import java.time.Instant;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Who set up a webhook or a shared page, which lasts only as long as their access.
 *
 * @param account absent for a team's key, which is nobody's
 * @param key the API key that was used
 * @param until when that key expires
 */
public record Maker(
    String name, @Nullable ObjectId account, @Nullable ObjectId key, @Nullable Instant until) {}
