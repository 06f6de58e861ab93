package io.tinyhop.redirect.spool;

/** An encoded batch, the queue that it is for, and how many clicks would be lost with it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record Parcel(int queue, int clicks, byte[] body) {}
