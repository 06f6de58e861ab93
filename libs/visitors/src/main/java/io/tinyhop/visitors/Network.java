package io.tinyhop.visitors;

import java.net.InetAddress;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A range of IP addresses. */
public final class Network {
  /** The JDK would also read "10.1" as an address. */
  private static final Pattern CIDR =
      Pattern.compile(
          "(\\d{1,3}(?:\\.\\d{1,3}){3}|[\\p{XDigit}.]*+:[\\p{XDigit}:.]++)(?:/(\\d{1,3}))?");

  private final byte[] prefix;
  private final int bits;

  private Network(byte[] prefix, int bits) {
    this.prefix = prefix;
    this.bits = bits;
  }

  /** From CIDR notation, or a single address. */
  public static Optional<Network> parse(String text) {
    Matcher cidr = CIDR.matcher(text);
    if (!cidr.matches()) {
      return Optional.empty();
    }
    byte[] prefix = bytesOf(cidr.group(1));
    int most = prefix.length * Byte.SIZE;
    int bits = cidr.group(2) == null ? most : Integer.parseInt(cidr.group(2));
    // IPv4 written as IPv6 has 96 bits before its own.
    if (prefix.length == 4 && text.contains(":") && bits >= 96) {
      bits -= 96;
    }
    return most == 0 || bits > most ? Optional.empty() : Optional.of(new Network(prefix, bits));
  }

  /** Empty for anything but an address. IPv4 written as IPv6 gives four bytes. */
  public static byte[] bytesOf(String address) {
    try {
      return InetAddress.ofLiteral(address).getAddress();
    } catch (IllegalArgumentException e) {
      return new byte[0];
    }
  }

  public boolean contains(byte[] address) {
    int whole = bits / Byte.SIZE;
    int rest = bits % Byte.SIZE;
    return address.length == prefix.length
        && Arrays.equals(address, 0, whole, prefix, 0, whole)
        && (rest == 0 || ((address[whole] ^ prefix[whole]) & 0xFF) >> (Byte.SIZE - rest) == 0);
  }
}
