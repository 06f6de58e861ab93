package io.tinyhop.redirect.spool;

import java.io.IOException;
import java.util.List;

/** Parcels in the order in which they came, with one reader. */
public interface Backlog {
  /** The oldest parcels, which stay until {@link #confirm}. */
  List<Parcel> peek(int most) throws IOException;

  /** Forgets what the last {@link #peek} returned. */
  void confirm();

  long waitingBytes();
}
