package io.tinyhop.audit;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an entry records. Programs depend on the labels: add to them, and never rename one. */
public enum Action {
  LINK_CREATED,
  LINK_UPDATED,
  LINK_DELETED,
  LINK_RESTORED,
  LINK_BLOCKED,
  LINK_UNBLOCKED,
  LINKS_CREATED,
  LINKS_IMPORTED,
  LINKS_SENT,
  LINKS_RECEIVED,
  CLICKS_ERASED,
  TAG_RENAMED,
  TAG_DELETED,
  TEAM_CREATED,
  TEAM_UPDATED,
  TEAM_DELETED,
  MEMBER_ADDED,
  MEMBER_UPDATED,
  MEMBER_REMOVED,
  INVITATION_CREATED,
  INVITATION_REVOKED,
  KEY_CREATED,
  KEY_REVOKED,
  SHARE_CREATED,
  SHARE_UPDATED,
  SHARE_REVOKED,
  WEBHOOK_CREATED,
  WEBHOOK_UPDATED,
  WEBHOOK_DELETED,
  DOMAIN_SET,
  DOMAIN_REMOVED,
  HOST_BLOCKED,
  HOST_UNBLOCKED,
  REPORT_DISMISSED,
  LIMIT_SET,
  LIMIT_RESET,
  ACCOUNT_CREATED,
  ACCOUNT_UPDATED,
  ACCOUNT_DELETED,
  SIGNIN_SUCCEEDED,
  SIGNIN_REFUSED;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '.');
  }

  /** Neither text may hold a secret, and a destination can be one. */
  public Deed on(String subject, @Nullable String detail) {
    return new Deed(this, subject, detail);
  }

  public Deed on(String subject) {
    return on(subject, null);
  }

  public static String some(int links) {
    return links + (links == 1 ? " link" : " links");
  }

  /** What was done to what. */
  public record Deed(Action action, String subject, @Nullable String detail) {}
}
