package io.tinyhop.redirect.visit;

import io.netty.util.NetUtil;
import io.tinyhop.batches.Click;
import io.tinyhop.redirect.resolve.HeldLink;
import io.vertx.core.MultiMap;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;

/** What is kept of a visitor. */
final class VisitorDetails {

  private static final Set<String> COUNTRIES =
      Locale.getISOCountries(Locale.IsoCountryCode.PART1_ALPHA2);

  private VisitorDetails() {}

  /**
   * {@code chosen} is empty unless the link had a choice, and {@code location} is that of the
   * destination.
   */
  static Click clickOf(
      VisitHeaders request,
      HeldLink held,
      long nowMillis,
      String chosen,
      String location,
      VisitorHashes hashes) {
    String address = request.address();
    String agent = request.agent();
    return new Click(
        nowMillis,
        held.link().id(),
        held.address(),
        held.link().owner(),
        agent,
        request.referrer(),
        networkOf(address),
        countryOf(request),
        request.isPrefetch(),
        Campaigns.extrasOf(
            chosen, hashes.of(address, agent, nowMillis), request.query(), location));
  }

  /** The /24 of an IPv4 address, the /48 of an IPv6 one, and empty for anything else. */
  static String networkOf(String address) {
    if (NetUtil.isValidIpV4Address(address)) {
      return address.substring(0, address.lastIndexOf('.') + 1) + "0";
    }
    byte[] bytes = NetUtil.createByteArrayFromIpAddressString(address);
    if (bytes == null) {
      return "";
    }
    Arrays.fill(bytes, 6, bytes.length, (byte) 0);
    return NetUtil.bytesToIpAddress(bytes);
  }

  static boolean isPrefetch(MultiMap headers) {
    return VisitHeaders.PURPOSES.stream()
        .map(headers::get)
        .anyMatch(purpose -> purpose != null && isAhead(purpose));
  }

  /** Prefetch, prerender and preview. */
  static boolean isAhead(String purpose) {
    return purpose.regionMatches(true, 0, "pre", 0, 3);
  }

  /** Proxies also send codes of their own, such as XX for unknown. */
  static String countryOf(VisitHeaders request) {
    String code = request.country().toUpperCase(Locale.ROOT);
    return COUNTRIES.contains(code) ? code : "";
  }
}
