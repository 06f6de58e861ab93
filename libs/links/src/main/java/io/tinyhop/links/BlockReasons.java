package io.tinyhop.links;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why a link is blocked. It opens when no reason is left.
 *
 * @param byHand whether an admin blocked this very link
 * @param hosts the blocked hosts to which it leads
 * @param byAccount set while all of its owner's links are blocked
 */
public record BlockReasons(boolean byHand, List<String> hosts, @Nullable Boolean byAccount) {
  boolean any() {
    return byHand || !hosts.isEmpty() || isByAccount();
  }

  public boolean isByAccount() {
    return Boolean.TRUE.equals(byAccount);
  }

  public BlockReasons withHand(boolean blocked) {
    return new BlockReasons(blocked, hosts, byAccount);
  }

  public BlockReasons withAccount(boolean blocked) {
    return new BlockReasons(byHand, hosts, blocked ? true : null);
  }

  public BlockReasons withHost(String host, boolean blocked) {
    Stream<String> others = hosts.stream().filter(other -> !other.equals(host));
    return new BlockReasons(
        byHand,
        Stream.concat(others, Stream.of(host).filter(_ -> blocked)).sorted().toList(),
        byAccount);
  }

  /** For a link that now leads to these sites. */
  BlockReasons among(List<String> sites) {
    return new BlockReasons(byHand, hosts.stream().filter(sites::contains).toList(), byAccount);
  }
}
