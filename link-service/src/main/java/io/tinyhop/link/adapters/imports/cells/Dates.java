package io.tinyhop.link.adapters.imports.cells;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and times as programs and people write them. */
public final class Dates {
  private static final int LONGEST = 80;
  private static final Pattern TIME =
      Pattern.compile(
          "(?:t|,? (?:at )?)(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)? ?(?:([ap])\\.?m\\.?)? ?(z|utc|gmt)? ?([+-]\\d\\d(?::?\\d\\d)?)?(?: utc| \\(.*\\))?$");
  private static final Pattern WEEKDAY =
      Pattern.compile("^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? ");
  private static final Pattern NUMERIC =
      Pattern.compile("(\\d{1,4})[-/. ]+(\\d{1,2})[-/. ]+(\\d{1,4})\\.?");
  private static final Pattern DAY_FIRST =
      Pattern.compile("(\\d{1,2})(?:st|nd|rd|th)?[-/. ]*([a-z]{3,9})[-/., ]*(\\d{4}|\\d\\d)");
  private static final Pattern MONTH_FIRST =
      Pattern.compile("([a-z]{3,9})[-/. ]+(\\d{1,2})(?:st|nd|rd|th)?[-/., ]+(\\d{4}|\\d\\d)");
  private static final Pattern COMPACT = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)");
  private static final Pattern UNIX = Pattern.compile("\\d{9,10}|\\d{12,13}");
  private static final Pattern SERIAL = Pattern.compile("\\d{5}([.,]\\d+)?");
  private static final Pattern SPACES = Pattern.compile("\\h+");
  private static final LocalDateTime SERIAL_ZERO = LocalDate.of(1899, 12, 30).atStartOfDay();

  private Dates() {}

  /** The orders in which the text is a date, where that makes a difference. Otherwise none. */
  public static Set<DateOrder> ordersOf(String text) {
    Matcher date = NUMERIC.matcher(TIME.matcher(plain(text)).replaceFirst(""));
    if (!date.matches() || date.group(1).length() > 2) {
      return Set.of();
    }
    int first = number(date, 1);
    int second = number(date, 2);
    if (first == second
        || Math.min(first, second) > 12
        || Math.min(first, second) == 0
        || Math.max(first, second) > 31) {
      return Set.of();
    }
    return first > 12
        ? Set.of(DateOrder.DMY)
        : second > 12 ? Set.of(DateOrder.MDY) : Set.of(DateOrder.DMY, DateOrder.MDY);
  }

  /** The zone is for a text that names none. Throws {@link DateTimeException}. */
  public static Instant parse(String typed, DateOrder order, ZoneId zone) {
    String text = plain(typed);
    if (UNIX.matcher(text).matches()) {
      return Instant.ofEpochMilli(Long.parseLong(text) * (text.length() > 10 ? 1 : 1000));
    } else if (SERIAL.matcher(text).matches()) {
      return SERIAL_ZERO
          .plusSeconds(Math.round(Double.parseDouble(text.replace(',', '.')) * 86_400))
          .atZone(zone)
          .toInstant();
    }
    Matcher time = TIME.matcher(text);
    if (!time.find()) {
      return dateOf(text, order).atStartOfDay(zone).toInstant();
    }
    ZoneId named =
        time.group(7) != null
            ? ZoneOffset.of(time.group(7))
            : time.group(6) != null ? ZoneOffset.UTC : zone;
    return dateOf(text.substring(0, time.start()), order)
        .atTime(timeOf(time))
        .atZone(named)
        .toInstant();
  }

  private static String plain(String text) {
    return text.length() > LONGEST
        ? ""
        : WEEKDAY
            .matcher(SPACES.matcher(text.toLowerCase(Locale.ROOT)).replaceAll(" "))
            .replaceFirst("");
  }

  private static LocalTime timeOf(Matcher time) {
    int hour = number(time, 1);
    if (time.group(5) != null && hour <= 12) {
      hour = hour % 12 + (time.group(5).equals("p") ? 12 : 0);
    }
    int millis =
        time.group(4) == null ? 0 : Integer.parseInt((time.group(4) + "00").substring(0, 3));
    return LocalTime.of(
        hour, number(time, 2), time.group(3) == null ? 0 : number(time, 3), millis * 1_000_000);
  }

  private static LocalDate dateOf(String text, DateOrder order) {
    Matcher date = NUMERIC.matcher(text);
    if (date.matches() || date.usePattern(COMPACT).matches()) {
      if (date.group(1).length() == 4) {
        return LocalDate.of(number(date, 1), number(date, 2), number(date, 3));
      }
      int month = order == DateOrder.DMY ? 2 : 1;
      return LocalDate.of(yearOf(date.group(3)), number(date, month), number(date, 3 - month));
    } else if (date.usePattern(DAY_FIRST).matches()) {
      return LocalDate.of(yearOf(date.group(3)), monthOf(date.group(2)), number(date, 1));
    } else if (date.usePattern(MONTH_FIRST).matches()) {
      return LocalDate.of(yearOf(date.group(3)), monthOf(date.group(1)), number(date, 2));
    }
    throw new DateTimeException(text);
  }

  private static int yearOf(String digits) {
    int year = Integer.parseInt(digits);
    return switch (digits.length()) {
      case 4 -> year;
      case 2 -> year + (year < 90 ? 2000 : 1900);
      default -> throw new DateTimeException(digits);
    };
  }

  private static Month monthOf(String name) {
    return Arrays.stream(Month.values())
        .filter(month -> month.name().startsWith(name.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(() -> new DateTimeException(name));
  }

  private static int number(Matcher match, int group) {
    return Integer.parseInt(match.group(group));
  }
}
