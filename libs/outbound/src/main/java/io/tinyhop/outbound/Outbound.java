package io.tinyhop.outbound;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/**
 * Makes every request to an address that a user chose. Each connection, a redirect's too, goes to
 * an address that was resolved once and checked. Time and bytes are bounded, and nothing is
 * unpacked.
 */
@Singleton
public class Outbound {

  /** The start of a reply. */
  public record Reply(int status, String type, ByteArrayInputStream body, Duration retryAfter) {}

  /**
   * What a receiver answered, and how long it asks to be left alone. That is zero if it does not
   * say.
   */
  public record Receipt(int status, Duration retryAfter) {}

  /** The name leads only to addresses that are neither public nor allowed. */
  public static final class NotAllowedException extends UnknownHostException {
    NotAllowedException(String host) {
      super(host + " is not a public address, and the operator has not allowed it");
    }
  }

  /** As {@link InetAddress#getAllByName}. */
  interface Names {
    InetAddress[] resolve(String host) throws UnknownHostException;
  }

  private static final int MOST_REDIRECTS = 10;
  private static final int MOST_CONNECTIONS = 100;

  private final CloseableHttpClient client;
  private final Duration patience;

  @Inject
  Outbound(AddressPolicy policy) {
    this(policy, InetAddress::getAllByName, Duration.ofSeconds(10));
  }

  Outbound(AddressPolicy policy, Names names, Duration patience) {
    this.patience = patience;
    DnsResolver checking =
        new SystemDefaultDnsResolver() {
          @Override
          public InetAddress[] resolve(String host) throws UnknownHostException {
            InetAddress[] allowed =
                Stream.of(names.resolve(host)).filter(policy::allows).toArray(InetAddress[]::new);
            if (allowed.length == 0) {
              throw new NotAllowedException(host);
            }
            return allowed;
          }
        };
    client =
        HttpClients.custom()
            .setConnectionManager(
                PoolingHttpClientConnectionManagerBuilder.create()
                    .setDnsResolver(checking)
                    .setConnectionFactory(
                        ManagedHttpClientConnectionFactory.builder()
                            .http1Config(
                                Http1Config.custom()
                                    .setMaxLineLength(16_384)
                                    .setMaxHeaderCount(100)
                                    .build())
                            .build())
                    .setDefaultConnectionConfig(
                        ConnectionConfig.custom()
                            .setConnectTimeout(Timeout.of(patience.dividedBy(2)))
                            .setSocketTimeout(Timeout.of(patience))
                            .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                            .build())
                    .setMaxConnTotal(MOST_CONNECTIONS)
                    .setMaxConnPerRoute(MOST_CONNECTIONS)
                    .build())
            .evictIdleConnections(TimeValue.ofSeconds(30))
            .setUserAgent("Tinyhop bot")
            .disableContentCompression()
            .setRedirectStrategy(new BrowserRedirects())
            .disableAutomaticRetries()
            .disableAuthCaching()
            .build();
  }

  /** Follows redirects, with the cookies that they set, and reads at most so many bytes. */
  public Reply get(URI address, int mostBytes) throws IOException {
    var request = new HttpGet(address);
    request.setHeader("Accept", "text/html,*/*;q=0.8");
    request.setHeader("Accept-Encoding", "identity");
    request.setConfig(
        RequestConfig.custom()
            .setMaxRedirects(MOST_REDIRECTS)
            .setCircularRedirectsAllowed(true)
            .setProtocolUpgradeEnabled(false)
            .build());
    return send(request, mostBytes);
  }

  /** Follows no redirect, which would take the headers' secrets to another host. */
  public Reply get(URI address, Map<String, String> headers, int mostBytes) throws IOException {
    var request = new HttpGet(address);
    headers.forEach(request::setHeader);
    request.setConfig(
        RequestConfig.custom().setRedirectsEnabled(false).setProtocolUpgradeEnabled(false).build());
    return send(request, mostBytes);
  }

  /** Follows no redirect. */
  public Receipt post(URI address, Map<String, String> headers, byte[] json) throws IOException {
    var request = new HttpPost(address);
    headers.forEach(request::setHeader);
    request.setEntity(new ByteArrayEntity(json, ContentType.APPLICATION_JSON));
    request.setConfig(RequestConfig.custom().setRedirectsEnabled(false).build());
    Reply reply = send(request, 4096);
    return new Receipt(reply.status(), reply.retryAfter());
  }

  private Reply send(HttpUriRequestBase request, int mostBytes) throws IOException {
    var deadline =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, patience.toMillis(), TimeUnit.MILLISECONDS);
    var _ =
        deadline.thenAccept(
            hasPassed -> {
              if (hasPassed) {
                request.cancel();
              }
            });
    try {
      HttpClientContext context = HttpClientContext.create();
      context.setCookieStore(new FewCookies());
      ClassicHttpResponse response = client.executeOpen(null, request, context);
      HttpEntity entity = response.getEntity();
      byte[] body = entity == null ? new byte[0] : entity.getContent().readNBytes(mostBytes);
      // Closing would read the rest, however long. A reply that has ended has freed its connection.
      if (body.length == mostBytes) {
        request.cancel();
      }
      return new Reply(
          response.getCode(),
          entity == null ? "" : requireNonNullElse(entity.getContentType(), ""),
          new ByteArrayInputStream(body),
          retryAfterOf(response));
    } catch (IOException | IllegalArgumentException | IllegalStateException e) {
      request.cancel();
      if (deadline.isDone()) {
        throw new IOException("No whole reply within " + patience.toSeconds() + " s", e);
      }
      throw e instanceof IOException failure ? failure : new IOException(e.getMessage(), e);
    } finally {
      deadline.complete(false);
    }
  }

  private static Duration retryAfterOf(HttpResponse response) {
    Header header = response.getFirstHeader("Retry-After");
    if (header == null) {
      return Duration.ZERO;
    }
    String text = header.getValue().strip();
    if (text.matches("[0-9]{1,18}")) {
      return Duration.ofSeconds(Long.parseLong(text));
    }
    Instant time = DateUtils.parseStandardDate(text);
    return time == null ? Duration.ZERO : Duration.between(Instant.now(), time);
  }
}
