package io.tinyhop.link.adapters.imports;

/** A way in which a row came in differently from what the file says. */
enum Note {
  UNKNOWN_DOMAIN("The domain %s is not set up here, so the link goes to the one that you chose."),
  UNKNOWN_OWNER(
      "The owner %s has no account here, so the link stays with you, under a tag that names them."),
  LANGUAGE_RULE(
      "A rule on the language goes by a visitor's first choice here. Shlink also took the others of quality 0.9 or more."),
  UNKNOWN_VIEWER("The viewer %s has no account here, and is left off."),
  PASSWORD_MISSING("The link had a password that the file lacks, so it comes in private."),
  NOT_OPEN("The link was not open to visitors (%s), so it comes in private."),
  BLOCKED("The link was blocked, and stays so until an admin lifts that."),
  DISABLED("The link was not open to visitors (%s), so it comes in turned off."),
  NO_ADDRESS("The destination has no https:// and may be no web address. It leads to %s."),
  UNREADABLE("%s, so the link comes in without it."),
  LIFETIME("The link had no expiry. This installation allows none without, so it expires at %s."),
  FORMER_CODE_TAKEN("A former code of the link is taken here, and does not lead to it."),
  IGNORED_CASE(
      "Dub's short links ignore letter case, and %s does not. An admin can turn that on for the domain."),
  RULE_LEFT_OUT("A rule is left out: %s."),
  SEVERAL_ADDRESSES("The row has several short links. Each is kept, and %s has the clicks."),
  RULES(
      "The link had redirect rules that the file lacks. It comes in with its default destination alone."),
  EXPIRED("The link has expired. It answers 410 until it is renewed or purged."),
  EXPIRY_CUT("The expiry is later than this installation allows, and becomes %s."),
  CREATED_IN_FUTURE("The creation date is in the future, and becomes today."),
  LABELS_CUT("The title or the tags are past their limits, and are shortened."),
  OTHER_ACCESS("You have this link already, with other access rules, which stay as they are.");

  /** A note on one row. */
  record Made(Note kind, String subject) {
    String message() {
      return kind.template.replace("%s", subject);
    }
  }

  private final String template;

  Note(String template) {
    this.template = template;
  }

  Made about(String subject) {
    return new Made(this, subject);
  }

  Made plain() {
    return about("");
  }

  /** Said once, since it holds for every row. */
  boolean isOfTheFile() {
    return this == IGNORED_CASE || this == LIFETIME;
  }
}
