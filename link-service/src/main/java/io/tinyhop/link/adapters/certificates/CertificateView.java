package io.tinyhop.link.adapters.certificates;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A domain's automatic certificate.
 *
 * @param state {@code off}, {@code pending}, {@code valid} or {@code failed}
 * @param problem why the last try failed, which for a renewal leaves the state {@code valid}
 */
public record CertificateView(
    String state,
    @Nullable Instant expiresAt,
    @Nullable String problem,
    @Nullable Instant nextTryAt) {}
