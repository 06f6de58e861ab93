package io.tinyhop.bench;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints figures as they come, and the targets at the end. */
final class Report {
  private record Target(String description, boolean met) {}

  private final PrintStream out;
  private final List<Target> targets = new ArrayList<>();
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

  void target(String description, boolean met) {
    targets.add(new Target(part + description, met));
  }

  /** Names the part of the run to which the next targets belong. */
  void begin(String name) {
    part = name + ": ";
    out.println("\n== " + name);
  }

  /** Lists the targets, and tells whether all were met. */
  boolean conclude() {
    section("Targets");
    targets.forEach(t -> out.printf("  %-7s %s%n", t.met() ? "met" : "MISSED", t.description()));
    return targets.stream().allMatch(Target::met);
  }

  /** Prints to the same place, and its targets count for nothing. */
  Report aside() {
    return new Report(out);
  }
}
