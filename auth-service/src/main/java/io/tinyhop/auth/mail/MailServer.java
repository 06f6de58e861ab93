package io.tinyhop.auth.mail;

import io.quarkus.mailer.Mail;
import io.quarkus.mailer.reactive.ReactiveMailer;
import io.quarkus.runtime.Startup;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The operator's SMTP server, if there is one. */
@Startup
@Singleton
class MailServer {
  static final Duration LONGEST_TRY = Duration.ofSeconds(30);

  private final boolean isSetUp;
  private final ReactiveMailer mailer;
  private final Context eventLoop;

  MailServer(
      @ConfigProperty(name = "tinyhop.mail.server") Optional<String> server,
      @ConfigProperty(name = "quarkus.mailer.from") Optional<String> from,
      ReactiveMailer mailer,
      Vertx vertx) {
    if (server.isPresent() && (SmtpAddress.partsOf(server.get()).isEmpty() || from.isEmpty())) {
      throw new IllegalArgumentException(
          "TINYHOP_SMTP_URL must look like smtp://user:password@host:587 or smtps://..., with signs in the password percent-encoded, and needs TINYHOP_MAIL_FROM");
    }
    this.isSetUp = server.isPresent();
    this.mailer = mailer;
    this.eventLoop = vertx.getOrCreateContext();
  }

  boolean isSetUp() {
    return isSetUp;
  }

  /** Blocks, and throws unless the server has taken the letter. */
  void send(String to, LetterWriter.Letter letter) {
    Uni.createFrom()
        .deferred(() -> mailer.send(Mail.withText(to, letter.subject(), letter.text())))
        // From any other thread, the client can start to listen after the server's greeting.
        .runSubscriptionOn(task -> eventLoop.runOnContext(_ -> task.run()))
        .await()
        .atMost(LONGEST_TRY);
  }
}
