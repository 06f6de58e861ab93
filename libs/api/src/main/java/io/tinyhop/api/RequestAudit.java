package io.tinyhop.api;

import com.mongodb.client.ClientSession;
import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.audit.Author;
import jakarta.inject.Singleton;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Records what this request's caller has done. */
@Singleton
public class RequestAudit {
  private final CurrentCaller caller;
  private final AuditLog log;

  RequestAudit(CurrentCaller caller, AuditLog log) {
    this.caller = caller;
    this.log = log;
  }

  /** For a change to the installation that no transaction can hold. */
  public <T, E extends Exception> T recordAhead(Action.Deed deed, AuditLog.Work<T, E> work)
      throws E {
    return log.recordAhead(Author.of(caller.get()), deed, work);
  }

  /** With no owner, it belongs to the installation, and so shows to admins alone. */
  public void record(ClientSession transaction, @Nullable ObjectId owner, Action.Deed deed) {
    log.record(transaction, Author.of(caller.get()), owner, deed);
  }
}
