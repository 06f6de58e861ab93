package io.tinyhop.link.adapters.transfers;

import io.tinyhop.api.handover.Handovers;
import io.tinyhop.link.core.LinkLookups;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Starts the transfers that requests ask for. {@link Mover} does the work. */
@Singleton
class TransferStarts {
  record Started(String id) {}

  private final Transactions transactions;
  private final Handovers handovers;
  private final LinkLookups lookups;
  private final LinkAddresses addresses;

  TransferStarts(
      Transactions transactions,
      Handovers handovers,
      LinkLookups lookups,
      LinkAddresses addresses) {
    this.transactions = transactions;
    this.handovers = handovers;
    this.lookups = lookups;
    this.addresses = addresses;
  }

  /** A code may be a whole short URL, so that one call can name links on several domains. */
  List<String> keysOf(List<String> codes, @Nullable String domain, ObjectId owner) {
    List<String> keys =
        codes.stream()
            .map(
                code ->
                    addresses.keyOfShortUrl(code).orElseGet(() -> addresses.keyOf(code, domain)))
            .toList();
    Map<String, String> owned = new HashMap<>();
    lookups.forEachNamed(
        keys,
        (key, link) -> {
          if (!link.deleted() && link.owner().equals(owner)) {
            owned.put(key, link.key());
          }
        });
    for (int i = 0; i < keys.size(); i++) {
      if (!owned.containsKey(keys.get(i))) {
        throw Problem.invalid(
            "codes", "include " + codes.get(i) + ", which is not one of your links");
      }
    }
    return owned.values().stream().distinct().toList();
  }

  /** With no keys, all the links move. */
  Response start(ObjectId from, Handovers.Heir to, @Nullable List<String> keys) {
    String id =
        transactions
            .run(Duration.ofSeconds(5), transaction -> handovers.start(transaction, from, to, keys))
            .toHexString();
    return Response.accepted(new Started(id)).header("Location", "/api/transfers/" + id).build();
  }
}
