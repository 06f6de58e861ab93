package io.tinyhop.auth.mail;

import io.tinyhop.domains.Brand;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words the mails of some topics, anew for each try at sending one. */
public interface LetterWriter {
  /** It may hold a secret, so it is neither stored nor logged. */
  record Letter(String subject, String text) {
    Letter signedBy(Brand brand) {
      return new Letter(
          subject,
          Stream.of(brand.name(), brand.contact(), brand.imprintUrl(), brand.privacyUrl())
              .filter(Objects::nonNull)
              .collect(Collectors.joining("\n", text + "\n-- \n", "\n")));
    }
  }

  Set<Topic> topics();

  /** Empty when the mail is no longer owed, as after its invitation was revoked. */
  Optional<Letter> write(Mails.Mail mail);
}
