package io.tinyhop.links;

import java.util.List;
import java.util.stream.Stream;

/**
 * Why a link is blocked. It opens when no reason is left.
 *
 * @param byHand whether an admin blocked this very link
 * @param hosts the blocked hosts to which it leads
 */
public record BlockReasons(boolean byHand, List<String> hosts) {
  boolean any() {
    return byHand || !hosts.isEmpty();
  }

  public BlockReasons withHost(String host, boolean blocked) {
    Stream<String> others = hosts.stream().filter(other -> !other.equals(host));
    return new BlockReasons(
        byHand, Stream.concat(others, Stream.of(host).filter(_ -> blocked)).sorted().toList());
  }

  /** For a link that now leads to these sites. */
  BlockReasons among(List<String> sites) {
    return new BlockReasons(byHand, hosts.stream().filter(sites::contains).toList());
  }
}
