package io.tinyhop.link.core;

import com.mongodb.client.ClientSession;
import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.audit.Author;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.links.Link;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Words what is done to links for their owner's audit log. It names no destination. */
@Singleton
public class LinkAudit {
  private final AuditLog log;
  private final LinkAddresses addresses;

  LinkAudit(AuditLog log, LinkAddresses addresses) {
    this.log = log;
    this.addresses = addresses;
  }

  /** For long work, before it begins. */
  public void announce(Actor actor, Action.Deed deed) {
    log.recordAlone(Author.of(actor.caller()), actor.owner(), deed);
  }

  AuditLog.Pending of(Actor actor, Action action, Link link, @Nullable String detail) {
    return log.pending(
        Author.of(actor.caller()),
        link.owner(),
        action.on(addresses.hostOf(link) + "/" + link.code(), detail));
  }

  AuditLog.Pending counting(Actor actor, IntFunction<Action.Deed> deed) {
    return log.counting(Author.of(actor.caller()), actor.owner(), deed);
  }

  void record(ClientSession transaction, List<AuditLog.Pending> entries) {
    log.record(transaction, entries);
  }
}
