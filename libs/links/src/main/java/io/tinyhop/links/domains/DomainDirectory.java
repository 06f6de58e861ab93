package io.tinyhop.links.domains;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tinyhop.domains.Domains;
import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.service.background.BackgroundLoop;
import io.tinyhop.stores.database.DataVersion;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonDocumentWrapper;
import org.bson.codecs.Codec;
import org.bson.codecs.DecoderContext;
import org.bson.codecs.configuration.CodecRegistry;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;
import org.jspecify.annotations.Nullable;

/** This instance's copy of the domains, read again every second and kept through an outage. */
@Singleton
public class DomainDirectory {
  private static final Duration REFRESH = Duration.ofSeconds(1);

  /** The time after which every instance that can reach MongoDB knows of a change. */
  public static final Duration SPREAD = REFRESH.plusMillis(500);

  private static final String FORM = "version" + DataVersion.CURRENT;
  private static final Duration START_WAIT = Duration.ofSeconds(3);

  private final Domains domains;
  private final BackgroundLoop loop;
  private final CountDownLatch loaded = new CountDownLatch(1);
  private volatile @Nullable DomainTable table;

  DomainDirectory(Domains domains) {
    this.domains = domains;
    // Not scheduled: SPREAD counts on no beat being missed.
    this.loop = new BackgroundLoop("domain-refresh", REFRESH, this::refresh);
  }

  /** Holds the port shut for a moment, so that a restarted replica does not begin with 503s. */
  void start(@Observes StartupEvent event) throws InterruptedException {
    loop.start();
    var _ = loaded.await(START_WAIT.toMillis(), TimeUnit.MILLISECONDS);
  }

  void stop(@Observes ShutdownEvent event) {
    loop.close();
  }

  /** Null until MongoDB has answered once. It never blocks. */
  public @Nullable DomainTable current() {
    return table;
  }

  /** As {@link #current}, but with no copy yet, it blocks. */
  public DomainTable table() {
    DomainTable known = table;
    return known == null ? read() : known;
  }

  /** The domains as MongoDB has them now. */
  public DomainTable read() {
    return new DomainTable(domains.listAll());
  }

  private void refresh() {
    table = read();
    loaded.countDown();
  }

  /** As JSON, for {@link #decode}. */
  public String encode(DomainTable known) {
    CodecRegistry codecs = domains.codecs();
    var all =
        new BsonArray(
            known.all().stream()
                .map(domain -> BsonDocumentWrapper.asBsonDocument(domain, codecs))
                .toList());
    return new BsonDocument(FORM, all)
        .toJson(JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).build());
  }

  /** Null for a copy of another data version. */
  public @Nullable DomainTable decode(String json) {
    BsonDocument copy = BsonDocument.parse(json);
    if (!copy.containsKey(FORM)) {
      return null;
    }
    Codec<Domain> codec = domains.codecs().get(Domain.class);
    return new DomainTable(
        copy.getArray(FORM).stream()
            .map(
                domain ->
                    codec.decode(
                        domain.asDocument().asBsonReader(), DecoderContext.builder().build()))
            .toList());
  }
}
