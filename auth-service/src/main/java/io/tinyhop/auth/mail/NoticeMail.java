package io.tinyhop.auth.mail;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import com.mongodb.client.ClientSession;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.auth.site.Site;
import io.tinyhop.events.Notices;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.teams.Memberships;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.bson.types.ObjectId;

/** Tells an account, or a team's owners, what needs a look, such as a broken link. */
@Singleton
class NoticeMail implements LetterWriter {
  private static final Duration DEADLINE = Duration.ofSeconds(30);
  private static final int MOST_A_ROUND = 50;
  private static final int MOST_MEMBERS = 10_000;
  private static final String OWNER = "owner";
  private static final String READER = "reader";
  private static final String SUBJECT = "subject";
  private static final String TEXT = "text";

  private final Notices notices;
  private final Accounts accounts;
  private final Memberships memberships;
  private final Transactions transactions;
  private final Outbox outbox;
  private final Site site;

  NoticeMail(
      Notices notices,
      Accounts accounts,
      Memberships memberships,
      Transactions transactions,
      Outbox outbox,
      Site site) {
    this.site = site;
    this.notices = notices;
    this.accounts = accounts;
    this.memberships = memberships;
    this.transactions = transactions;
    this.outbox = outbox;
  }

  @Scheduled(every = "5s", concurrentExecution = SKIP)
  @OutlastsOutages
  void postWhatIsDue() {
    boolean more = outbox.isSetUp();
    for (int posted = 0; more && posted < MOST_A_ROUND; posted++) {
      more =
          transactions.run(
              DEADLINE,
              transaction -> {
                Optional<Notices.Notice> due = notices.takeDue(transaction);
                due.ifPresent(notice -> post(transaction, notice));
                return due.isPresent();
              });
    }
  }

  @Override
  public Set<Topic> topics() {
    return Set.of(Topic.NOTICE);
  }

  /** Its reader may have lost the links, or the address, while it waited. */
  @Override
  public Optional<Letter> write(Mails.Mail mail) {
    var owner = new ObjectId(mail.note(OWNER));
    var reader = new ObjectId(mail.note(READER));
    boolean ownsTheLinks =
        reader.equals(owner)
            || memberships.of(owner, reader).filter(NoticeMail::isOwner).isPresent();
    return accounts.withIds(List.of(reader)).stream()
        .filter(account -> ownsTheLinks && addressOf(account).equals(Optional.of(mail.to())))
        .map(_ -> new Letter(mail.note(SUBJECT), mail.note(TEXT)))
        .findAny();
  }

  private void post(ClientSession transaction, Notices.Notice notice) {
    String subject =
        notice.links() == 1
            ? "Something in " + site.name() + " needs a look"
            : notice.links() + " things in " + site.name() + " need a look";
    int unlisted = notice.links() - notice.lines().size();
    String text =
        String.join("\n", notice.lines())
            + (unlisted > 0 ? "\nAnd " + unlisted + " more." : "")
            + "\n\nThe console shows more about each.\n";
    Stream<ObjectId> teamOwners =
        memberships.inTeam(notice.owner(), Optional.empty(), MOST_MEMBERS).stream()
            .filter(NoticeMail::isOwner)
            .map(Memberships.Membership::account);
    for (Account reader :
        accounts.withIds(Stream.concat(Stream.of(notice.owner()), teamOwners).toList())) {
      Map<String, String> notes =
          Map.of(
              OWNER,
              notice.owner().toHexString(),
              READER,
              reader.id().toHexString(),
              SUBJECT,
              subject,
              TEXT,
              text);
      addressOf(reader).ifPresent(to -> outbox.add(transaction, Topic.NOTICE, to, null, notes));
    }
  }

  private static boolean isOwner(Memberships.Membership member) {
    return member.role() == TeamRole.OWNER;
  }

  private static Optional<String> addressOf(Account account) {
    return Optional.ofNullable(account.email())
        .filter(email -> email.confirmed() && !account.disabled())
        .map(Account.Email::address);
  }
}
