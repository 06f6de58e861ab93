package io.tinyhop.batches;

import java.util.List;
import org.bson.types.ObjectId;

/** Clicks that travel together. The id is how the worker knows a batch that it has counted. */
public record ClickBatch(ObjectId id, List<Click> clicks) {
  public static final int LARGEST = 5000;

  public ClickBatch {
    if (clicks.size() > LARGEST) {
      throw new IllegalArgumentException("A batch holds at most " + LARGEST + " clicks");
    }
  }
}
