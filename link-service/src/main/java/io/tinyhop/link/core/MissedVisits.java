package io.tinyhop.link.core;

import io.tinyhop.domains.MissedCodes;
import io.tinyhop.identity.Caller;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.links.LinkNames;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The visits that have found no link. They are nobody's, so only admins see them. */
@Singleton
public class MissedVisits {
  private static final int SHOWN = 100;

  private final MissedCodes missed;
  private final LinkNames names;
  private final LinkAddresses addresses;

  MissedVisits(MissedCodes missed, LinkNames names, LinkAddresses addresses) {
    this.missed = missed;
    this.names = names;
    this.addresses = addresses;
  }

  /** Without the codes that have a link by now. */
  public List<MissedCodes.Miss> on(String domain) {
    List<MissedCodes.Miss> most = missed.of(domain, 5 * SHOWN).codes();
    Set<String> taken = new HashSet<>();
    names.forEach(
        most.stream().map(miss -> addresses.keyOn(domain, miss.code())).toList(),
        (key, _) -> taken.add(key));
    return most.stream()
        .filter(miss -> !taken.contains(addresses.keyOn(domain, miss.code())))
        .limit(SHOWN)
        .toList();
  }

  public MissedCodes.Summary totalsFor(Caller caller) {
    return caller.actsAsAdmin() ? missed.totals() : MissedCodes.Summary.NONE;
  }

  /** Returns how many there were for the caller to see. */
  public long forget(Caller caller) {
    MissedCodes.Summary had = totalsFor(caller);
    if (caller.actsAsAdmin()) {
      missed.deleteAll();
    }
    return had.people() + had.bots();
  }
}
