package io.tinyhop.model;

/** How a visitor asks for a link. */
enum Way {
  /** Is no click and spends none, so the checks use it. */
  HEAD,
  GET,
  /** With the query that every rule asks for. */
  RULE,
  PASSWORD,
  WRONG_PASSWORD,
  /** The password, as a browser posts it. */
  FORM,
  TINYURL,
  PREVIEW
}
