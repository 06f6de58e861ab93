package io.tinyhop.expiry.backup;

import io.tinyhop.stores.database.BackupFile;
import java.io.IOException;
import java.util.List;

/** Where backups are kept. */
interface Shelf {

  /** The backup appears whole or not at all. */
  void put(String name, BackupFile.Source source) throws IOException;

  /** All that is there, other people's files too. */
  List<String> names() throws IOException;

  void remove(String name) throws IOException;
}
