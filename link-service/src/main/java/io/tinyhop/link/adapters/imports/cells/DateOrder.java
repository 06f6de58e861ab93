package io.tinyhop.link.adapters.imports.cells;

/** Whether 01/02/2026 is in February or in January. */
public enum DateOrder {
  DMY,
  MDY
}
