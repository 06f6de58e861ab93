package io.tinyhop.identity;

import io.smallrye.jwt.auth.principal.DefaultJWTTokenParser;
import io.smallrye.jwt.auth.principal.JWTAuthContextInfo;
import io.smallrye.jwt.auth.principal.ParseException;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.Optional;
import org.jose4j.jwt.MalformedClaimException;
import org.jose4j.jwx.JsonWebStructure;
import org.jose4j.lang.JoseException;

/** Checks a token's signature. */
@Singleton
public class TokenReader {
  public static final String ISSUER = "tinyhop";

  private final SigningKeys keys;
  private final DefaultJWTTokenParser parser = new DefaultJWTTokenParser();

  TokenReader(SigningKeys keys) {
    this.keys = keys;
  }

  /** The session that a token names, if Tinyhop signed it. */
  Optional<String> sessionOf(String token) {
    try {
      String keyName = JsonWebStructure.fromCompactSerialization(token).getKeyIdHeaderValue();
      Optional<PublicKey> key = keyName == null ? Optional.empty() : keys.publicKey(keyName);
      if (key.isEmpty()) {
        return Optional.empty();
      }
      return Optional.ofNullable(
          parser
              .parse(token, new JWTAuthContextInfo(key.get(), ISSUER))
              .getJwtClaims()
              .getStringClaimValue(Sessions.CLAIM));
    } catch (JoseException
        | ParseException
        | MalformedClaimException
        | GeneralSecurityException
        | ClassCastException e) { // The last is jose4j's answer to a header of the wrong JSON type.
      return Optional.empty();
    }
  }
}
