package io.tinyhop.links;

import java.util.List;
import org.bson.conversions.Bson;

/** Brings links' totals, which are another store's, into a pipeline. */
public interface ClickJoin {
  /**
   * Stages that give each document the {@code clicks} and {@code botClicks} of the link whose id is
   * in a field.
   */
  List<Bson> stagesBy(String idField);
}
