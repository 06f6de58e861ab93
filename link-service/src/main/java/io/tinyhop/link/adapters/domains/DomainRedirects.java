package io.tinyhop.link.adapters.domains;

import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.util.List;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The domains' two redirects, for other shorteners' APIs. */
@Singleton
public class DomainRedirects {

  /** Where a domain sends visitors who name no link. */
  public record Entry(
      String host, boolean isDefault, @Nullable String root, @Nullable String notFound) {}

  private final DomainSetup setup;

  DomainRedirects(DomainSetup setup) {
    this.setup = setup;
  }

  public List<Entry> openTo(ObjectId owner) {
    return setup.all().stream()
        .filter(domain -> domain.teams().isEmpty() || domain.teams().contains(owner.toHexString()))
        .map(DomainRedirects::entryOf)
        .toList();
  }

  public Entry named(String host) {
    return setup.all().stream()
        .filter(domain -> domain.host().equalsIgnoreCase(host.replaceFirst(":\\d+$", "")))
        .map(DomainRedirects::entryOf)
        .findAny()
        .orElseThrow(() -> ProblemType.NOT_FOUND.because("There is no such domain."));
  }

  /** The caller must be an admin. */
  public Entry set(String host, @Nullable String root, @Nullable String notFound)
      throws InterruptedException {
    var request = new DomainRequest();
    request.rootRedirect = root;
    request.notFoundRedirect = notFound;
    return entryOf(setup.put(host, request, false));
  }

  private static Entry entryOf(DomainView domain) {
    return new Entry(
        domain.host(), domain.isDefault(), domain.rootRedirect(), domain.notFoundRedirect());
  }
}
