package io.tinyhop.auth.mail;

import com.mongodb.client.ClientSession;
import io.tinyhop.auth.tickets.Tickets;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Map;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Takes mail in the transaction of its deed, so that either both are stored or neither. */
@Singleton
public class Outbox {
  public static final String ADDRESS =
      "\\s*(?=.{3,254}$)[\\w.!#$%&'*+/=?^`{|}~-]+@[A-Za-z0-9][A-Za-z0-9.-]*\\s*";
  public static final String ADDRESS_RULE = "must be a mail address, such as name@example.com";

  private final MailServer server;
  private final Mails mails;

  Outbox(MailServer server, Mails mails) {
    this.server = server;
    this.mails = mails;
  }

  public boolean isSetUp() {
    return server.isSetUp();
  }

  /** Does nothing where no mail server is set up. */
  public void add(
      ClientSession transaction,
      Topic topic,
      String to,
      Tickets.@Nullable Holder holder,
      Map<String, String> notes) {
    if (isSetUp()) {
      Instant now = Instant.now();
      mails.add(
          transaction,
          new Mails.Mail(
              new ObjectId(), topic, to, holder, notes, now, now, now.plus(topic.patience())));
    }
  }
}
