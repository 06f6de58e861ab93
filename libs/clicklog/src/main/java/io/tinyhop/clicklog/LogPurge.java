package io.tinyhop.clicklog;

import jakarta.inject.Singleton;
import java.util.List;
import org.bson.types.ObjectId;

/** Removes what is past the retention, and what belonged to accounts that have left. */
@Singleton
public class LogPurge {
  private final LogSettings settings;
  private final LogParts parts;
  private final LogChoices choices;
  private final RemoteStore remote;

  LogPurge(LogSettings settings, LogParts parts, LogChoices choices, RemoteStore remote) {
    this.choices = choices;
    this.settings = settings;
    this.parts = parts;
    this.remote = remote;
  }

  /**
   * Returns whether there was anything to do. Objects go first, so a crash leaves none unlisted.
   */
  public boolean purgeBatch(int size) {
    List<LogPart> due = parts.writtenBefore(settings.oldestKept(), size);
    remote.delete(
        due.stream()
            .flatMap(part -> part.copies().stream())
            .map(LogPart.Copy::object)
            .distinct()
            .toList());
    parts.remove(due);
    return !due.isEmpty();
  }

  /** Makes an account's clicks unreadable at once. The next purge removes their objects. */
  public void abandon(ObjectId account) {
    parts.abandon(account);
    choices.deleteById(account);
  }
}
