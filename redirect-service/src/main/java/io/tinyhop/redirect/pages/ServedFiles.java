package io.tinyhop.redirect.pages;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tinyhop.domains.DomainFile;
import io.tinyhop.domains.DomainFiles;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.bson.types.Binary;

/**
 * The domains' own files. Each is read again when it is asked for after five seconds, and kept
 * through an outage.
 */
@Singleton
public class ServedFiles {
  private static final long MOST_BYTES = 16 << 20;

  private record Place(String domain, DomainFile file) {}

  private final AsyncLoadingCache<Place, Optional<Binary>> files;

  ServedFiles(DomainFiles stored) {
    files =
        Caffeine.newBuilder()
            .maximumWeight(MOST_BYTES)
            .<Place, Optional<Binary>>weigher((_, file) -> 200 + file.map(Binary::length).orElse(0))
            .refreshAfterWrite(Duration.ofSeconds(5))
            .executor(Thread::startVirtualThread)
            .buildAsync(place -> stored.read(place.domain(), place.file()));
  }

  public CompletableFuture<Optional<Binary>> read(String domain, DomainFile file) {
    return files.get(new Place(domain, file));
  }
}
