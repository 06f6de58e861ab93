package io.tinyhop.statistics.past;

import org.jspecify.annotations.Nullable;

/**
 * A visit that another shortener served. A text that it did not keep is empty.
 *
 * @param bot where that shortener has said. Otherwise the agent tells, if there is one
 */
public record PastVisit(
    long timeMillis, String agent, String referrer, String country, @Nullable Boolean bot) {}
