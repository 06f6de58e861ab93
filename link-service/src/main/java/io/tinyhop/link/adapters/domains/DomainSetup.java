package io.tinyhop.link.adapters.domains;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.api.RequestAudit;
import io.tinyhop.audit.Action;
import io.tinyhop.domains.DomainFile;
import io.tinyhop.domains.DomainFiles;
import io.tinyhop.domains.Domains;
import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.domains.Tracking;
import io.tinyhop.domains.pages.PageTexts;
import io.tinyhop.link.adapters.certificates.CertificateStates;
import io.tinyhop.link.adapters.certificates.CertificateView;
import io.tinyhop.link.core.LetterCase;
import io.tinyhop.link.core.LinkLookups;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.domains.DomainDirectory;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Adds, changes and removes domains. A change returns once every instance has had time to read it.
 */
@Singleton
class DomainSetup {

  private final DomainRules rules;
  private final Domains domains;
  private final DomainDirectory directory;
  private final LinkAddresses addresses;
  private final LinkLookups links;
  private final LetterCase letterCase;
  private final DomainFiles files;
  private final CertificateStates certificates;
  private final RequestAudit audit;

  DomainSetup(
      Domains domains,
      DomainDirectory directory,
      LinkAddresses addresses,
      LinkLookups links,
      DomainRules rules,
      LetterCase letterCase,
      DomainFiles files,
      CertificateStates certificates,
      RequestAudit audit) {
    this.audit = audit;
    this.certificates = certificates;
    this.files = files;
    this.letterCase = letterCase;
    this.rules = rules;
    this.domains = domains;
    this.directory = directory;
    this.addresses = addresses;
    this.links = links;
  }

  List<DomainView> all() {
    String standard = addresses.defaultDomain();
    return directory.read().all().stream()
        // With no address on record, the marker has no links, and no name to be listed under.
        .filter(
            domain ->
                domain.name().equals(standard)
                    || !addresses.hostOf(domain.name()).equals(addresses.hostOf(standard)))
        .sorted(Comparator.comparing(domain -> !domain.name().equals(standard)))
        .map(domain -> viewOf(domain, null))
        .toList();
  }

  DomainView put(String host, DomainRequest request, boolean onlyIfNew)
      throws InterruptedException {
    String name = rules.nameOf(host);
    Domain before = domains.findByIdOptional(name).orElse(Domain.named(name));
    Domain domain = rules.revised(before, host, request);
    List<ObjectId> teams = requireNonNullElse(domain.teams(), List.of());
    Action.Deed deed =
        Action.DOMAIN_SET.on(
            addresses.hostOf(name),
            (teams.isEmpty()
                    ? "for everyone"
                    : "for the teams "
                        + teams.stream()
                            .map(ObjectId::toHexString)
                            .collect(Collectors.joining(", ")))
                + (domain.tracking() == null ? "" : ", tracking " + domain.tracking().label())
                + (domain.isForStaff() ? ", followed by staff only" : "")
                + (domain.allowedHosts() == null
                    ? ""
                    : ", leading only to " + String.join(" ", domain.allowedHosts())));
    return audit.recordAhead(deed, () -> store(before, domain, onlyIfNew));
  }

  private DomainView store(Domain before, Domain domain, boolean onlyIfNew)
      throws InterruptedException {
    String name = domain.name();
    boolean changesCase = domain.ignoresCase() != before.ignoresCase();
    if (onlyIfNew && (name.equals(LinkKeys.DEFAULT_DOMAIN) || !domains.add(domain))) {
      throw ProblemType.CHANGED_MEANWHILE.because(
          "This domain is set up already. Edit it instead.");
    } else if (changesCase && domain.ignoresCase()) {
      letterCase.check(name);
    }
    domains.set(before, domain);
    if (changesCase) {
      letterCase.change(domain);
    } else {
      Thread.sleep(DomainDirectory.SPREAD);
    }
    directory.read();
    return viewOf(
        domain,
        domain.allowedHosts() == null
                || Objects.equals(domain.allowedHosts(), before.allowedHosts())
            ? null
            : links.leadingElsewhere(domain, addresses.hostOf(name)));
  }

  /** The name that keys have for a domain that exists. */
  String existing(String host) {
    String name = rules.nameOf(host);
    if (!name.equals(LinkKeys.DEFAULT_DOMAIN) && domains.findByIdOptional(name).isEmpty()) {
      throw ProblemType.NOT_FOUND.because("There is no such domain.");
    }
    return name;
  }

  void remove(String host) throws InterruptedException {
    String name = rules.nameOf(host);
    if (name.equals(LinkKeys.DEFAULT_DOMAIN) || name.equals(addresses.defaultDomain())) {
      throw ProblemType.CONFLICT.because(
          "The default domain cannot be removed, nor the one that was the default before it.");
    }
    Domain domain =
        domains
            .findByIdOptional(name)
            .orElseThrow(() -> ProblemType.NOT_FOUND.because("There is no such domain."));
    audit.recordAhead(Action.DOMAIN_REMOVED.on(host), () -> removeIfEmpty(domain));
  }

  private Domain removeIfEmpty(Domain domain) throws InterruptedException {
    String name = domain.name();
    if (!links.anyOn(name)) {
      domains.deleteById(name);
      Thread.sleep(DomainDirectory.SPREAD);
      if (!links.anyOn(name)) {
        files.removeAllOf(name);
        return domain;
      }
      // An instance that had not heard yet made a link there.
      domains.add(domain);
    }
    throw ProblemType.CONFLICT.because("The domain still has links. Delete them first.");
  }

  private DomainView viewOf(Domain domain, LinkLookups.@Nullable Strays strays) {
    return new DomainView(
        addresses.hostOf(domain.name()),
        domain.name().equals(addresses.defaultDomain()),
        domain.rootRedirect(),
        domain.notFoundRedirect(),
        requireNonNullElse(domain.teams(), List.<ObjectId>of()).stream()
            .map(ObjectId::toHexString)
            .toList(),
        domain.ignoresCase(),
        addresses.baseUrlOf(domain.name()),
        files.of(domain.name()).stream().map(DomainFile::label).toList(),
        certificates.of(addresses.hostOf(domain.name())),
        domain.isForStaff(),
        domain.bareNames(),
        requireNonNullElse(domain.allowedHosts(), List.of()),
        domain.brand(),
        requireNonNullElse(domain.language(), PageTexts.USUAL_LANGUAGE),
        requireNonNullElse(domain.tracking(), Tracking.FULL).label(),
        addresses.codesOf(domain).length(),
        addresses.codesOf(domain).alphabet().label(),
        strays);
  }

  CertificateView retryCertificate(String host, boolean evenIfValid) {
    return certificates.trySoon(addresses.hostOf(existing(host)), evenIfValid);
  }
}
