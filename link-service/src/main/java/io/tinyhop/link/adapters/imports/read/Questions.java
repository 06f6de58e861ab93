package io.tinyhop.link.adapters.imports.read;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a file can be read in two ways. They gather while it is read through, and are asked
 * together.
 */
public final class Questions {
  private static final int MOST = 20;

  /** Sending the option with one of the choices answers it. The likeliest comes first. */
  public record Question(String option, String message, List<String> choices) {}

  private final Map<String, Question> byOption = new LinkedHashMap<>();

  public void ask(String option, String message, List<String> choices) {
    if (byOption.size() < MOST) {
      byOption.putIfAbsent(option, new Question(option, message, choices));
    }
  }

  public List<Question> all() {
    return List.copyOf(byOption.values());
  }
}
