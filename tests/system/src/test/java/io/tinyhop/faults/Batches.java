package io.tinyhop.faults;

import io.tinyhop.batches.BatchFormat;
import io.tinyhop.batches.Click;
import io.tinyhop.batches.ClickBatch;
import io.tinyhop.client.Account;
import io.tinyhop.client.Link;
import java.util.Collections;
import org.bson.types.ObjectId;

/** Click batches that no redirect made. */
final class Batches {
  private Batches() {}

  static Click clickOn(Link link, Account owner) {
    return new Click(
        System.currentTimeMillis(),
        new ObjectId(link.id()),
        link.code(),
        new ObjectId(owner.id()),
        "curl/8.5.0",
        "",
        "",
        "",
        false);
  }

  static byte[] of(Click click, int times) {
    return BatchFormat.encode(new ClickBatch(new ObjectId(), Collections.nCopies(times, click)));
  }
}
