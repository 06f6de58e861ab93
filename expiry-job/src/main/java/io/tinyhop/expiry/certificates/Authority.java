package io.tinyhop.expiry.certificates;

import io.tinyhop.domains.certificates.Certificates.Issued;
import io.tinyhop.domains.certificates.Challenges;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.security.KeyPair;
import java.security.Security;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.shredzone.acme4j.Account;
import org.shredzone.acme4j.AccountBuilder;
import org.shredzone.acme4j.Authorization;
import org.shredzone.acme4j.Order;
import org.shredzone.acme4j.Problem;
import org.shredzone.acme4j.Session;
import org.shredzone.acme4j.Status;
import org.shredzone.acme4j.challenge.Http01Challenge;
import org.shredzone.acme4j.exception.AcmeException;
import org.shredzone.acme4j.util.KeyPairUtils;

/** Orders one host's certificate, and proves by HTTP that the host leads here. */
@Singleton
class Authority {

  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final AcmeSettings settings;
  private final AcmeAccounts accounts;
  private final Challenges challenges;
  private final Directory directory;

  Authority(AcmeSettings settings, AcmeAccounts accounts, Challenges challenges) {
    this.settings = settings;
    this.accounts = accounts;
    this.challenges = challenges;
    directory = new Directory(settings.ca());
  }

  /** With a new key each time. Nginx reads both again when a chain and a key do not match. */
  Issued issue(String host) throws AcmeException, IOException, InterruptedException {
    // acme4j asks for it by name. Added only now, as most installations never need its memory.
    if (Security.getProvider(BouncyCastleProvider.PROVIDER_NAME) == null) {
      Security.addProvider(new BouncyCastleProvider());
    }
    String key = newKey();
    Order order = signIn().newOrder().domain(host).create();
    for (Authorization authorization : order.getAuthorizations()) {
      if (authorization.getStatus() != Status.VALID) {
        prove(host, authorization);
      }
    }
    requireStatus(Status.READY, order.waitUntilReady(PATIENCE), order::getError);
    order.execute(parse(key));
    requireStatus(Status.VALID, order.waitForCompletion(PATIENCE), order::getError);

    var chain = new StringWriter();
    order.getCertificate().writeCertificate(chain);
    X509Certificate leaf = order.getCertificate().getCertificate();
    return new Issued(
        key,
        chain.toString(),
        leaf.getNotBefore().toInstant(),
        leaf.getNotAfter().toInstant(),
        settings.directory().toString(),
        null);
  }

  /** One at a time, or a new installation would register its account several times. */
  private synchronized Account signIn() throws AcmeException, IOException {
    return new AccountBuilder()
        .addEmail(settings.email().orElseThrow())
        .agreeToTermsOfService()
        .useKeyPair(parse(accounts.keyFor(settings.directory(), newKey())))
        .create(new Session(settings.directory(), directory));
  }

  private void prove(String host, Authorization authorization)
      throws AcmeException, InterruptedException {
    Http01Challenge challenge =
        authorization
            .findChallenge(Http01Challenge.class)
            .orElseThrow(() -> new AcmeException("The authority offers no HTTP challenge"));
    challenges.persistOrUpdate(
        new Challenges.Challenge(host, challenge.getToken(), challenge.getAuthorization()));
    try {
      challenge.trigger();
      requireStatus(Status.VALID, challenge.waitForCompletion(PATIENCE), challenge::getError);
    } finally {
      challenges.deleteById(host);
    }
  }

  private static void requireStatus(Status wanted, Status status, Supplier<Optional<Problem>> error)
      throws AcmeException {
    if (status != wanted) {
      throw new AcmeException(error.get().map(Problem::toString).orElse("The order is " + status));
    }
  }

  /** P-256: a signature by the library's usual P-384 would cost each handshake as much again. */
  private static String newKey() throws IOException {
    var pem = new StringWriter();
    KeyPairUtils.writeKeyPair(KeyPairUtils.createECKeyPair("secp256r1"), pem);
    return pem.toString();
  }

  private static KeyPair parse(String pem) throws IOException {
    return KeyPairUtils.readKeyPair(new StringReader(pem));
  }
}
