package io.tinyhop.domains;

import java.util.Optional;
import java.util.stream.Stream;

/** The files that a domain can have, and where clients look for each. */
public enum DomainFile {
  ROBOTS("robots.txt", "text/plain; charset=utf-8", "robots.txt"),
  ICON("favicon.ico", "image/x-icon", "favicon.ico"),
  /** Drawn into QR codes, and shown with the domain's brand. */
  LOGO("logo", "image/png", ""),
  APPLE("apple-app-site-association", "application/json", ".well-known/apple-app-site-association"),
  ANDROID("assetlinks.json", "application/json", ".well-known/assetlinks.json");

  private final String label;
  private final String mediaType;
  private final String path;

  DomainFile(String label, String mediaType, String path) {
    this.label = label;
    this.mediaType = mediaType;
    this.path = path;
  }

  public static Optional<DomainFile> labelled(String label) {
    return Stream.of(values()).filter(file -> file.label.equals(label)).findAny();
  }

  /** For a path without its first slash. Older versions of iOS also look at the root. */
  public static Optional<DomainFile> servedAt(String path) {
    return path.equals(APPLE.label)
        ? Optional.of(APPLE)
        : Stream.of(values()).filter(file -> file != LOGO && file.path.equals(path)).findAny();
  }

  public String label() {
    return label;
  }

  public String mediaType() {
    return mediaType;
  }
}
