package io.tinyhop.links.destination;

import io.netty.util.NetUtil;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.regex.Pattern;

/** IPv6 as browsers read and write it. */
final class Ipv6 {
  private static final int MAX_LENGTH = "ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255".length();

  /** The JDK also takes zones, longer groups and leading zeros in an IPv4 tail; browsers do not. */
  private static final Pattern STRICT =
      Pattern.compile("(\\p{XDigit}{0,4}:)+(\\p{XDigit}{0,4}|((0|[1-9]\\d*)\\.){3}(0|[1-9]\\d*))");

  private Ipv6() {}

  /** Takes and gives the address without its brackets. */
  static String canonical(String literal) {
    if (literal.length() > MAX_LENGTH || !STRICT.matcher(literal).matches()) {
      throw invalid();
    }
    try {
      InetAddress address = Inet6Address.ofLiteral(literal);
      // The JDK turns ::ffff:1.2.3.4 into an IPv4 address, where a browser keeps it as IPv6.
      return NetUtil.toAddressString(
          address instanceof Inet6Address ? address : NetUtil.getByName(address.getHostAddress()));
    } catch (IllegalArgumentException e) {
      throw invalid();
    }
  }

  private static InvalidDestinationException invalid() {
    return new InvalidDestinationException(
        "The host is in brackets but is not a valid IPv6 address.");
  }
}
