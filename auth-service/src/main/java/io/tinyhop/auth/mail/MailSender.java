package io.tinyhop.auth.mail;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;
import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.All;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.auth.site.Site;
import io.tinyhop.service.background.OutlastsOutages;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Sends the mail that is due, on every replica. A mail is removed only once the server has it. */
@Singleton
class MailSender {
  private static final Logger LOG = Logger.getLogger(MailSender.class);
  private static final int AT_ONCE = 8;
  private static final Duration CLAIM = MailServer.LONGEST_TRY.plusSeconds(15);
  private static final long SHORTEST_PAUSE_SECONDS = 4;
  private static final long LONGEST_PAUSE_SECONDS = 3600;

  private final Mails mails;
  private final MailServer server;
  private final Site site;
  private final Map<Topic, LetterWriter> writers = new EnumMap<>(Topic.class);
  private final Counter retries;
  private final Counter failures;

  MailSender(
      Mails mails,
      MailServer server,
      @All List<LetterWriter> writers,
      MeterRegistry metrics,
      Site site) {
    this.site = site;
    this.mails = mails;
    this.server = server;
    writers.forEach(writer -> writer.topics().forEach(topic -> this.writers.put(topic, writer)));
    this.retries = metrics.counter("tinyhop.mail.retries");
    this.failures = metrics.counter("tinyhop.mail.failures");
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void sendWhatIsDue() {
    boolean more = server.isSetUp();
    while (more) {
      List<Mails.Mail> claimed = claimSome();
      try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
        claimed.stream()
            .map(mail -> CompletableFuture.runAsync(() -> tryOnce(mail), threads))
            .toList()
            .forEach(CompletableFuture::join);
      }
      more = claimed.size() == AT_ONCE;
    }
  }

  private List<Mails.Mail> claimSome() {
    return Stream.generate(() -> mails.claim(CLAIM))
        .limit(AT_ONCE)
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow)
        .toList();
  }

  private void tryOnce(Mails.Mail mail) {
    try {
      requireNonNull(writers.get(mail.topic()))
          .write(mail)
          .ifPresent(
              letter -> server.send(mail.to(), site.brand().map(letter::signedBy).orElse(letter)));
    } catch (RuntimeException e) {
      putOffOrGiveUp(mail, e.toString());
      return;
    }
    mails.deleteById(mail.id());
  }

  /** Even a refusal is tried again: a wrong password or sender is mended by the operator. */
  private void putOffOrGiveUp(Mails.Mail mail, String reason) {
    Instant now = Instant.now();
    if (now.isBefore(mail.lastTryAt())) {
      long waited = Duration.between(mail.askedAt(), now).toSeconds();
      mails.putOff(
          mail,
          now.plusSeconds(Math.clamp(waited / 4, SHORTEST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS)));
      retries.increment();
      LOG.infof("A try at sending mail failed (%s %s): %s", mail.topic(), mail.id(), reason);
    } else {
      mails.deleteById(mail.id());
      failures.increment();
      LOG.warnf("A mail was given up (%s %s): %s", mail.topic(), mail.id(), reason);
    }
  }
}
