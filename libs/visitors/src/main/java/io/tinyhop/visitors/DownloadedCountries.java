package io.tinyhop.visitors;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import com.mongodb.MongoException;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.service.background.OutlastsOutages;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Hands each new edition of the downloaded database to {@link Countries}. */
@Singleton
class DownloadedCountries {

  private static final Logger LOG = Logger.getLogger(DownloadedCountries.class);

  private String month = "";
  private final Countries countries;
  private final CountryFiles files;
  private final boolean isOn;
  private final Optional<String> ownFile;

  DownloadedCountries(
      Countries countries,
      CountryFiles files,
      @ConfigProperty(name = "tinyhop.uses-downloaded-countries", defaultValue = "false")
          boolean isOn,
      @ConfigProperty(name = "tinyhop.country-database") Optional<String> ownFile) {
    this.countries = countries;
    this.files = files;
    this.isOn = isOn;
    this.ownFile = ownFile;
  }

  /** Ahead of whatever reads the queue, whose first clicks would have no country. */
  void start(@Observes @Priority(1) StartupEvent event) {
    try {
      refresh();
    } catch (MongoException | IOException e) {
      LOG.debug("The countries will be read when MongoDB answers", e);
    }
  }

  @Scheduled(every = "10s", concurrentExecution = SKIP)
  @OutlastsOutages
  synchronized void refresh() throws IOException {
    if (isOn && ownFile.isEmpty()) {
      Optional<CountryFiles.CountryFile> newer =
          files
              .newestMonth()
              .filter(newest -> !newest.equals(month))
              .flatMap(files::findByIdOptional);
      if (newer.isPresent()) {
        countries.use(newer.get().open());
        month = newer.get().month();
      }
    }
  }
}
