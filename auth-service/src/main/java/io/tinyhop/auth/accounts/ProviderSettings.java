package io.tinyhop.auth.accounts;

import io.smallrye.config.ConfigMapping;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The OpenID Connect provider, if there is one, and what its groups mean here. */
@ConfigMapping(prefix = "tinyhop.provider")
public interface ProviderSettings {
  Optional<String> issuer();

  Optional<String> clientId();

  Optional<String> clientSecret();

  Optional<List<String>> audiences();

  String label();

  List<String> scopes();

  String groupsClaim();

  Optional<String> adminGroup();

  Optional<String> requiredGroup();

  Duration keyGrace();
}
