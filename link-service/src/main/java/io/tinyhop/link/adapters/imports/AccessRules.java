package io.tinyhop.link.adapters.imports;

import io.tinyhop.identity.Passwords;
import io.tinyhop.link.adapters.imports.cells.Cells;
import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.parts.fields.FieldRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Who may follow a row's link. In doubt it is the owner alone. */
record AccessRules(
    boolean isPrivate,
    List<ObjectId> viewers,
    @Nullable String passwordHash,
    @Nullable String password,
    boolean blocked,
    boolean disabled) {
  private static final Set<String> CLOSED =
      Set.of("deleted", "deactivated", "disabled", "inactive");

  /** Another program's hash, or a mask. */
  private static final Pattern NOT_THE_PASSWORD =
      Pattern.compile("\\$(2[abxy]?|argon2i?d?)\\$.*|[*•]+");

  static AccessRules of(
      Cells cells, Function<String, Optional<ObjectId>> accounts, List<Note.Made> notes) {
    List<String> names = cells.list(Column.VIEWERS);
    FieldRules.checkViewerCount(names.size());
    Set<ObjectId> viewers = new TreeSet<>();
    names.forEach(
        name ->
            accounts
                .apply(name)
                .ifPresentOrElse(viewers::add, () -> notes.add(Note.UNKNOWN_VIEWER.about(name))));

    Optional<String> hash = cells.value(Column.PASSWORD_HASH);
    Optional<String> typed =
        cells.value(Column.PASSWORD).filter(text -> Cells.flagOf(text).orElse(true));
    String usableHash = hash.filter(Passwords::isOwnHash).orElse(null);
    String password =
        typed
            .filter(
                text ->
                    usableHash == null
                        && Cells.flagOf(text).isEmpty()
                        && text.length() <= Passwords.LONGEST
                        && !NOT_THE_PASSWORD.matcher(text).matches())
            .orElse(null);
    boolean hadPassword =
        cells.flag(Column.HAS_PASSWORD).orElse(false) || hash.isPresent() || typed.isPresent();
    List<Note.Made> closing = new ArrayList<>();
    if (hadPassword && usableHash == null && password == null) {
      closing.add(Note.PASSWORD_MISSING.plain());
    }

    String status = cells.value(Column.STATUS).orElse("").toLowerCase(Locale.ROOT);
    if (status.equals("private")) {
      closing.add(Note.NOT_OPEN.about(status));
    } else if (CLOSED.contains(status)) {
      notes.add(Note.DISABLED.about(status));
    }
    notes.addAll(closing);
    boolean blocked = status.equals("blocked") || cells.flag(Column.BANNED).orElse(false);
    if (blocked) {
      notes.add(Note.BLOCKED.plain());
    }

    boolean isPrivate =
        cells.flag(Column.PRIVATE).orElse(!names.isEmpty())
            || !cells.flag(Column.PUBLIC).orElse(true)
            || !closing.isEmpty();
    return new AccessRules(
        isPrivate, List.copyOf(viewers), usableHash, password, blocked, CLOSED.contains(status));
  }

  @Override
  public String toString() {
    return "AccessRules"; // Its fields include a password.
  }
}
