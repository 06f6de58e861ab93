package io.tinyhop.domains;

/** The contrast of two RGB colours, as WCAG works it out. */
public final class Contrast {
  private Contrast() {}

  /** Under 1 where the first is the lighter. */
  public static double of(int dark, int light) {
    return (luminanceOf(light) + 0.05) / (luminanceOf(dark) + 0.05);
  }

  private static double luminanceOf(int rgb) {
    return 0.2126 * linear(rgb >> 16) + 0.7152 * linear(rgb >> 8) + 0.0722 * linear(rgb);
  }

  private static double linear(int channel) {
    double value = (channel & 0xff) / 255.0;
    return value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4);
  }
}
