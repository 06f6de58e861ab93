package io.tinyhop.links;

import org.bson.types.ObjectId;

/** A link's {@code _id}: its domain and its code in one string. */
public final class LinkKeys {
  /** Stands for the default domain, whose name can then change without touching a link. */
  private static final String DEFAULT_DOMAIN = "_/";

  private LinkKeys() {}

  public static String of(String code) {
    return DEFAULT_DOMAIN + code;
  }

  /**
   * Where an ended link waits for the purge once its code is in use again. No request maps to it.
   */
  static String retired(ObjectId link) {
    return "~retired/" + link.toHexString();
  }

  static String codeOf(String key) {
    return key.substring(key.indexOf('/') + 1);
  }
}
