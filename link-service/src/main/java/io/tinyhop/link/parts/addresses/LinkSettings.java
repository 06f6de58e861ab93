package io.tinyhop.link.parts.addresses;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithConverter;
import java.net.URI;
import java.time.Period;
import java.util.Optional;
import java.util.Set;

/** What the operator has chosen for all links. */
@ConfigMapping(prefix = "tinyhop.links")
public interface LinkSettings {
  @WithConverter(BaseUrlConverter.class)
  URI baseUrl();

  /** The default life of a link, and the longest. */
  Period lifetime();

  Optional<Set<String>> extraSchemes();

  /** For the domains that choose none, as is {@link #codeAlphabet}. */
  int codeLength();

  String codeAlphabet();

  /** Whether links may be made to last for ever. */
  enum NeverExpire {
    ON,
    OFF
  }

  Optional<NeverExpire> neverExpire();

  /**
   * The lifetime, if the operator has set it. Unless they say otherwise, it then holds for every
   * link.
   */
  Optional<Period> chosenLifetime();
}
