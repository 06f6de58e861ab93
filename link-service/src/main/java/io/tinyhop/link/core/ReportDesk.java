package io.tinyhop.link.core;

import io.tinyhop.events.Notices;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.link.parts.moderation.Reports;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Takes visitors' reports. The link is not looked up, so that no reply, nor its time, tells whether
 * it exists.
 */
@Singleton
public class ReportDesk {
  /** A stranger's words go into no mail. */
  private static final String NOTICE = "A visitor has reported a link. See Admin, All links.";

  private final Reports reports;
  private final Accounts accounts;
  private final Notices notices;
  private final Transactions transactions;
  private final Limits limits;

  ReportDesk(
      Reports reports,
      Accounts accounts,
      Notices notices,
      Transactions transactions,
      Limits limits) {
    this.reports = reports;
    this.accounts = accounts;
    this.notices = notices;
    this.transactions = transactions;
    this.limits = limits;
  }

  public void take(String fromAddress, String shortUrl, String reason, @Nullable String contact) {
    limits.take(Limit.REPORT, fromAddress, 1);
    var report = new Reports.Report(new ObjectId(), Instant.now(), shortUrl, reason, contact);
    List<Account> admins = accounts.adminsWithMail();
    transactions.write(
        Duration.ofSeconds(5),
        transaction -> {
          reports.add(transaction, report);
          admins.forEach(admin -> notices.add(transaction, admin.id(), NOTICE));
        });
  }
}
