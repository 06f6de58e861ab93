package io.tinyhop.bench;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints figures as they come, and the verdicts at the end. */
final class Report {
  private record Verdict(String description, boolean holds, boolean isRequired) {}

  private final PrintStream out;
  private final List<Verdict> verdicts = new ArrayList<>();
  private String part = "";

  Report(PrintStream out) {
    this.out = out;
  }

  @FormatMethod
  void progress(String format, Object... values) {
    out.println(String.format(Locale.ROOT, format, values));
  }

  void section(String title) {
    out.println("\n" + title);
  }

  @FormatMethod
  void figure(String name, @FormatString String format, Object... values) {
    out.printf("  %-20s %s%n", name, String.format(Locale.ROOT, format, values));
  }

  /** A rate, a time or a size. It depends on the machine, so a miss does not fail the run. */
  void target(String description, boolean met) {
    verdicts.add(new Verdict(part + description, met, false));
  }

  /** What must hold on any machine. */
  void require(String description, boolean holds) {
    verdicts.add(new Verdict(part + description, holds, true));
  }

  /** Our rates as multiples of another commit's. */
  void compare(String other, Ratios ratios, double target) {
    figure("to the other", "%s", ratios);
    target("at least " + target + " times " + other, ratios.median() >= target);
    require("no slower than " + other, !ratios.isALoss());
  }

  /** Names the part of the run to which the next targets belong. */
  void begin(String name) {
    part = name + ": ";
    out.println("\n== " + name);
  }

  /** Lists the verdicts, and tells whether all that is required holds. */
  boolean conclude() {
    section("Verdicts");
    for (Verdict verdict : verdicts) {
      out.printf(
          "  %-7s %s%n",
          verdict.holds() ? "met" : verdict.isRequired() ? "FAILED" : "MISSED",
          verdict.description());
    }
    return verdicts.stream().filter(Verdict::isRequired).allMatch(Verdict::holds);
  }

  /** Prints to the same place, and its verdicts count for nothing. */
  Report aside() {
    return new Report(out);
  }
}
