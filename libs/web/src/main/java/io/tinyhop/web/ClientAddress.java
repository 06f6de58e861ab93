package io.tinyhop.web;

import static java.util.Objects.requireNonNullElse;

import io.netty.util.NetUtil;
import io.vertx.core.http.HttpServerRequest;
import java.net.Inet4Address;

/** Where a request comes from. */
public final class ClientAddress {
  private ClientAddress() {}

  /** As the gateway states it, whatever the client sent. Empty when nothing tells. */
  public static String of(HttpServerRequest request) {
    String stated = request.getHeader("X-Real-IP");
    return unmapped(
        stated != null ? stated : requireNonNullElse(request.remoteAddress().hostAddress(), ""));
  }

  /** IPv4 as itself, where a proxy with one socket for both protocols wrote it as IPv6. */
  public static String unmapped(String address) {
    return address.indexOf(':') >= 0
            && NetUtil.createInetAddressFromIpAddressString(address) instanceof Inet4Address ipv4
        ? ipv4.getHostAddress()
        : address;
  }
}
