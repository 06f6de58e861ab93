package io.tinyhop.expiry.countries;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.visitors.CountryFiles;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.bson.types.Binary;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Fetches each month's edition of DB-IP's free database. */
@Singleton
class CountryDownload {

  private static final Logger LOG = Logger.getLogger(CountryDownload.class);
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Duration RETRY = Duration.ofHours(1);

  private volatile Instant nextTry = Instant.EPOCH;
  private final CountryFiles files;
  private final boolean isOn;
  private final String address;

  CountryDownload(
      CountryFiles files,
      @ConfigProperty(name = "tinyhop.country-download") boolean isOn,
      @ConfigProperty(name = "tinyhop.country-url") String address) {
    this.files = files;
    this.isOn = isOn;
    this.address = address;
  }

  @Scheduled(every = "10s", concurrentExecution = SKIP)
  @OutlastsOutages
  void fetchIfDue() throws InterruptedException {
    if (!isOn || nextTry.isAfter(Instant.now())) {
      return;
    }
    String held = files.newestMonth().orElse("");
    nextTry = Instant.now().plus(RETRY);
    YearMonth now = YearMonth.now(ZoneOffset.UTC);
    // An edition can appear some days into its month.
    for (String month : List.of(now.toString(), now.minusMonths(1).toString())) {
      if (month.compareTo(held) <= 0 || fetch(month)) {
        return;
      }
    }
  }

  private boolean fetch(String month) throws InterruptedException {
    URI file = URI.create(address.replace("MONTH", month));
    HttpClient client = HttpClient.newBuilder().followRedirects(HttpClient.Redirect.NORMAL).build();
    try {
      HttpResponse<byte[]> reply =
          client
              .sendAsync(
                  HttpRequest.newBuilder(file).build(),
                  BodyHandlers.limiting(BodyHandlers.ofByteArray(), CountryFiles.MOST_BYTES))
              .get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      if (reply.statusCode() != 200) {
        throw new IOException("the reply was " + reply.statusCode());
      }
      files.replaceWith(new CountryFiles.CountryFile(month, new Binary(reply.body())));
      LOG.infof("Fetched the countries of %s", month);
      return true;
    } catch (IOException | ExecutionException | TimeoutException e) {
      LOG.warnf("The countries were not fetched from %s: %s", file, e.toString());
      return false;
    } finally {
      client.shutdownNow();
    }
  }
}
