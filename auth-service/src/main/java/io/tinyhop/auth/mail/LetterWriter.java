package io.tinyhop.auth.mail;

import java.util.Optional;
import java.util.Set;

/** Words the mails of some topics, anew for each try at sending one. */
public interface LetterWriter {
  /** It may hold a secret, so it is neither stored nor logged. */
  record Letter(String subject, String text) {}

  Set<Topic> topics();

  /** Empty when the mail is no longer owed, as after its invitation was revoked. */
  Optional<Letter> write(Mails.Mail mail);
}
