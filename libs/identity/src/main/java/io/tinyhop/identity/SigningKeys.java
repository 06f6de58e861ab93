package io.tinyhop.identity;

import io.quarkus.mongodb.panache.PanacheMongoRepositoryBase;
import io.quarkus.mongodb.panache.common.MongoEntity;
import io.smallrye.jwt.util.KeyUtils;
import io.tinyhop.stores.Inserts;
import jakarta.enterprise.context.ApplicationScoped;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.util.Base64;
import java.util.Optional;
import org.bson.codecs.pojo.annotations.BsonId;

/** The keys that sign tokens. They live in MongoDB so that all replicas agree on them. */
@ApplicationScoped
public class SigningKeys implements PanacheMongoRepositoryBase<SigningKeys.SigningKey, String> {
  /** An RSA key pair in Base64. */
  @MongoEntity(collection = "signingKeys")
  public record SigningKey(@BsonId String name, String publicKey, String privateKey) {
    @Override
    public String toString() {
      return "SigningKey " + name;
    }
  }

  /** Makes the key if no replica has yet. */
  public PrivateKey privateKey(String name) throws GeneralSecurityException {
    if (findByIdOptional(name).isEmpty()) {
      KeyPair pair = KeyUtils.generateKeyPair(2048);
      Base64.Encoder text = Base64.getEncoder();
      Inserts.ifAbsent(
          this,
          new SigningKey(
              name,
              text.encodeToString(pair.getPublic().getEncoded()),
              text.encodeToString(pair.getPrivate().getEncoded())));
    }
    return KeyUtils.decodePrivateKey(findByIdOptional(name).orElseThrow().privateKey());
  }

  Optional<PublicKey> publicKey(String name) throws GeneralSecurityException {
    SigningKey key = findById(name);
    return key == null ? Optional.empty() : Optional.of(KeyUtils.decodePublicKey(key.publicKey()));
  }
}
