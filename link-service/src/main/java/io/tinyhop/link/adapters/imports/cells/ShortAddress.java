package io.tinyhop.link.adapters.imports.cells;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InternetDomainName;
import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.service.problems.Problem;
import java.net.URLDecoder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a link used to be.
 *
 * @param host empty for the default domain
 * @param code empty where the file gives none
 */
public record ShortAddress(String host, String code) {
  private static final Pattern URL =
      Pattern.compile("(?is)(https?://)?([^/?#:]*)(?::\\d+)?(/[^?#]*)?(?:[?#].*)?");

  /** The first is the one to which the row's clicks belong. Bitly gives a link several. */
  public static List<ShortAddress> allOf(Cells cells) {
    ShortAddress whole =
        cells.value(Column.SHORT_URL).map(ShortAddress::parse).orElse(new ShortAddress("", ""));
    Optional<String> typed = cells.row().get(Column.CODE);
    // A column that is named for codes may hold whole short links.
    if (whole.code().isEmpty()
        && cells.value(Column.DOMAIN).isEmpty()
        && typed.filter(ShortAddress::startsWithAHost).isPresent()) {
      whole = parse(typed.get());
      typed = Optional.empty();
    }
    String host = cells.value(Column.DOMAIN).map(ShortAddress::hostOf).orElse(whole.host());
    String code = typed.map(ShortAddress::pathOf).orElse(whole.code());
    // An installation in a folder printed that folder too.
    var main = new ShortAddress(host, whole.code().endsWith("/" + code) ? whole.code() : code);
    List<ShortAddress> custom =
        cells.value(Column.CUSTOM_URLS).stream()
            .flatMap(_ -> cells.list(Column.CUSTOM_URLS).stream())
            .map(ShortAddress::parse)
            .toList();
    return Stream.concat(
            custom.stream(), custom.isEmpty() || !code.isEmpty() ? Stream.of(main) : Stream.empty())
        .distinct()
        .toList();
  }

  private static boolean startsWithAHost(String text) {
    Matcher url = URL.matcher(text);
    return url.matches()
        && url.group(3) != null
        && url.group(3).length() > 1
        && (url.group(1) != null
            || (InternetDomainName.isValid(url.group(2))
                && InternetDomainName.from(url.group(2)).isUnderPublicSuffix()));
  }

  private static ShortAddress parse(String text) {
    Matcher url = URL.matcher(text);
    if (!url.matches() || (url.group(1) == null && url.group(3) == null)) {
      return new ShortAddress("", text);
    }
    String path = pathOf(Objects.requireNonNullElse(url.group(3), ""));
    if (path.isEmpty()) {
      throw Problem.invalid("short link", "has no code. An admin sets where a domain's root leads");
    }
    return new ShortAddress(url.group(2), path);
  }

  private static String hostOf(String text) {
    Matcher url = URL.matcher(text);
    return url.matches() ? url.group(2) : text;
  }

  private static String pathOf(String text) {
    String inner = text.substring(text.startsWith("/") ? 1 : 0);
    inner = inner.endsWith("/") ? inner.substring(0, inner.length() - 1) : inner;
    try {
      return URLDecoder.decode(inner.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      return inner; // No code has a percent sign, so it is refused as one.
    }
  }
}
