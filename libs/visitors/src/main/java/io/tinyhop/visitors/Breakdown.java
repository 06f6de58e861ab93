package io.tinyhop.visitors;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What clicks are broken down by. The statistics, the click log, its CSV and the webhooks all go by
 * this list. A new one goes last, so that no column moves.
 */
public enum Breakdown {
  REFERRER("referrer", "referrers", Kind.OF_VISITOR),
  COUNTRY("country", "countries", Kind.OF_VISITOR),
  BROWSER("browser", "browsers", Kind.OF_VISITOR),
  SYSTEM("system", "systems", Kind.OF_VISITOR),
  DEVICE("device", "devices", Kind.OF_VISITOR),
  DESTINATION("destination", "destinations", Kind.OF_CHOICE),
  SOURCE("source", "sources", Kind.OF_CAMPAIGN),
  MEDIUM("medium", "mediums", Kind.OF_CAMPAIGN),
  CAMPAIGN("campaign", "campaigns", Kind.OF_CAMPAIGN);

  /** What a breakdown tells of. */
  public enum Kind {
    /** Every click has a name in it. */
    OF_VISITOR,
    /** Its names can be parts of a destination. */
    OF_CAMPAIGN,
    /** Where one link's rules or split led. */
    OF_CHOICE
  }

  public static final List<Breakdown> ALL = List.of(values());

  /** The name of clicks whose own was not recorded, or may not be shown. */
  public static final String HIDDEN = "hidden";

  private final String label;
  private final String plural;
  private final Kind kind;

  Breakdown(String label, String plural, Kind kind) {
    this.label = label;
    this.plural = plural;
    this.kind = kind;
  }

  /** A click's field. It is stored, and never changes. */
  public String label() {
    return label;
  }

  /** The list in the statistics. */
  public String plural() {
    return plural;
  }

  public Kind kind() {
    return kind;
  }

  /** Whether it means anything in a sum of several links. */
  public boolean spansLinks() {
    return kind != Kind.OF_CHOICE;
  }

  /**
   * What the statistics call the clicks that have no name in it. Those are not stored, and so cost
   * nothing.
   */
  public @Nullable String rest() {
    return switch (kind) {
      case OF_VISITOR -> null;
      case OF_CAMPAIGN -> "none";
      case OF_CHOICE -> "default";
    };
  }
}
