package io.tinyhop.links;

import org.bson.types.ObjectId;

/**
 * What a link's document held before its last write. With it, each entry of MongoDB's record of
 * changes tells by itself what was done, and to whose list.
 */
public record Replaced(ObjectId id, ObjectId owner, boolean deleted) {}
