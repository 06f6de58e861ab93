package io.tinyhop.batches;

import com.rabbitmq.client.ConnectionFactory;
import java.net.URISyntaxException;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;

/** Reads RabbitMQ's address. It needs no framework, so that the runner can use it too. */
public final class BrokerUrl {
  private BrokerUrl() {}

  /** Its connections do not recover by themselves, and under TLS they check the server. */
  public static ConnectionFactory factoryFor(String url) {
    var factory = new ConnectionFactory();
    try {
      if (url.startsWith("amqps:")) {
        // Without this, the client would trust any certificate.
        factory.useSslProtocol(SSLContext.getDefault());
        factory.enableHostnameVerification();
      }
      factory.setUri(url);
    } catch (URISyntaxException | GeneralSecurityException | IllegalArgumentException _) {
      // The cause would print the password.
      throw new IllegalArgumentException("TINYHOP_RABBITMQ_URL is not an amqp:// or amqps:// URL");
    }
    factory.setAutomaticRecoveryEnabled(false);
    return factory;
  }
}
