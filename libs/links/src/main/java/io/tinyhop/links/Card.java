package io.tinyhop.links;

import org.jspecify.annotations.Nullable;

/** What a chat or a social network shows for a link, in place of the destination's own preview. */
public record Card(String title, @Nullable String description, @Nullable String image) {}
