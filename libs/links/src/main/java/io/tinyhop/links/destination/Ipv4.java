package io.tinyhop.links.destination;

import java.math.BigInteger;
import java.util.regex.Pattern;

/** IPv4 as browsers read it: one to four numbers, each decimal, octal or hexadecimal. */
final class Ipv4 {
  private static final Pattern NUMERIC_LABEL = Pattern.compile("[0-9]+|0x[0-9a-f]*");
  private static final Pattern NUMBER = Pattern.compile("0x[0-9a-f]*|0[0-7]*|[1-9][0-9]*");

  private Ipv4() {}

  /** Such a lower-case host is an address or a mistake, never a name. */
  static boolean endsInNumber(String host) {
    return NUMERIC_LABEL.matcher(host.substring(host.lastIndexOf('.') + 1)).matches();
  }

  static String canonical(String host) {
    String[] parts = host.split("\\.", -1);
    if (parts.length > 4) {
      throw invalid();
    }
    long address = 0;
    for (int i = 0; i < parts.length; i++) {
      // The last number fills all the bytes that are left.
      int bits = i < parts.length - 1 ? 8 : 32 - 8 * i;
      BigInteger number = number(parts[i]);
      if (number.bitLength() > bits) {
        throw invalid();
      }
      address = (address << bits) | number.longValue();
    }
    return (address >> 24)
        + "."
        + ((address >> 16) & 255)
        + "."
        + ((address >> 8) & 255)
        + "."
        + (address & 255);
  }

  private static BigInteger number(String part) {
    if (!NUMBER.matcher(part).matches()) {
      throw invalid();
    }
    return part.startsWith("0x")
        ? new BigInteger("0" + part.substring(2), 16)
        : new BigInteger(part, part.startsWith("0") ? 8 : 10);
  }

  private static InvalidDestinationException invalid() {
    return new InvalidDestinationException(
        "The host ends in a number but is not a valid IPv4 address.");
  }
}
