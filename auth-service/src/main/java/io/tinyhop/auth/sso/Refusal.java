package io.tinyhop.auth.sso;

import java.util.Locale;

/** Why a single sign-on failed. The console's sign-in page has words for each. */
enum Refusal {
  NOT_SET_UP,
  BAD_NEXT,
  PROVIDER_DOWN,
  STALE,
  DENIED,
  BAD_ANSWER,
  NOT_IN_GROUP,
  GROUPS_LEFT_OUT,
  NOT_INVITED,
  DISABLED,
  NAME_TAKEN,
  CONNECTED_ELSEWHERE,
  BUSY;

  /** Ends a sign-in wherever it has got to. */
  static final class Raised extends RuntimeException {
    private final Refusal refusal;

    private Raised(Refusal refusal) {
      super(refusal.name(), null, false, false);
      this.refusal = refusal;
    }

    Refusal refusal() {
      return refusal;
    }
  }

  Raised raised() {
    return new Raised(this);
  }

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
