package io.tinyhop.clicklog;

import org.bson.types.ObjectId;

/** A click as the log keeps it: with no address, and no header as it was sent. */
public record LoggedClick(long timeMillis, ObjectId link, String address, Visitor visitor) {}
