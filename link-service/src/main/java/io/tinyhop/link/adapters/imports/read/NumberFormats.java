package io.tinyhop.link.adapters.imports.read;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * How a workbook shows its numbers, where that makes them another text: as dates, or with leading
 * zeros.
 */
final class NumberFormats {
  private static final int MOST_STYLES = 65_536;
  private static final int MOST_FORMATS = 1000;
  private static final Pattern BUILT_IN_DATE = Pattern.compile("1[4-7]|22");
  private static final Pattern LITERAL = Pattern.compile("\"([^\"]*)\"|\\\\(.)");
  private static final Pattern PADDED = Pattern.compile("(?:\"[^\"0]*\"|\\\\[^0]|[-_0])+");
  private static final String DATE = "date";

  private final Map<String, String> formatsById = new HashMap<>();
  private final List<String> byStyle = new ArrayList<>();
  private LocalDateTime firstDay = LocalDateTime.of(1899, 12, 30, 0, 0);

  /** Old Macs began their dates four years later. */
  void countFrom1904() {
    firstDay = LocalDateTime.of(1904, 1, 1, 0, 0);
  }

  void addFormat(String id, String code) {
    if (formatsById.size() < MOST_FORMATS && id.length() < 10 && code.length() < 100) {
      boolean isDate =
          LITERAL.matcher(code).replaceAll("").replaceAll("\\[[^]]*]", "").matches("(?i).*[dy].*");
      formatsById.put(
          id,
          isDate
              ? DATE
              : PADDED.matcher(code).matches() && code.contains("0")
                  ? LITERAL.matcher(code).replaceAll("$1$2")
                  : "");
    }
  }

  void addStyle(String formatId) {
    if (byStyle.size() < MOST_STYLES) {
      byStyle.add(
          formatsById.getOrDefault(
              formatId, BUILT_IN_DATE.matcher(formatId).matches() ? DATE : ""));
    }
  }

  boolean isDate(String style) {
    return formatOf(style).equals(DATE);
  }

  String show(String number, String style) {
    String format = formatOf(style);
    if (format.equals(DATE) && number.matches("\\d{1,7}(\\.\\d+)?")) {
      LocalDateTime time = firstDay.plusSeconds(Math.round(Double.parseDouble(number) * 86_400));
      return time.toString()
          .replace("T00:00", time.getSecond() == 0 ? "" : " 00:00")
          .replace('T', ' ');
    } else if (format.isEmpty() || format.equals(DATE) || !number.matches("\\d+")) {
      return number;
    }
    var shown = new StringBuilder(format);
    int left = number.length();
    for (int at = format.length() - 1; at >= 0 && left > 0; at--) {
      if (format.charAt(at) == '0') {
        shown.setCharAt(at, number.charAt(--left));
      }
    }
    return shown.insert(format.indexOf('0'), number.substring(0, left)).toString();
  }

  private String formatOf(String style) {
    int place = style.isEmpty() ? 0 : Integer.parseInt(style);
    return place >= 0 && place < byStyle.size() ? byStyle.get(place) : "";
  }
}
