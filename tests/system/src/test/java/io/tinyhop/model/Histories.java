package io.tinyhop.model;

import io.tinyhop.client.Json;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints a history as Java, and shortens one that fails. */
final class Histories {
  private Histories() {}

  /** As an entry of {@link KnownHistories}. */
  static String print(String name, List<Step> steps) {
    return steps.stream()
        .map(Histories::java)
        .collect(Collectors.joining(",\n    ", "history(\n    " + java(name) + ",\n    ", "),"));
  }

  /**
   * Leaves out steps, and then fields, for as long as it fails in the same way and there is time.
   */
  static Stage.Failure shrink(
      Stage.Failure failure,
      Function<List<List<Step>>, List<Optional<Stage.Failure>>> runAll,
      Instant deadline) {
    Stage.Failure shortest = failure;
    while (Instant.now().isBefore(deadline)) {
      List<Step> steps = shortest.steps();
      List<UnaryOperator<List<Step>>> cuts = cutsOf(steps);
      List<Optional<Stage.Failure>> alone =
          runAll.apply(cuts.stream().map(cut -> cut.apply(steps)).toList());
      // The cuts that work alone mostly work together, so they are tried in growing numbers.
      var together = new ArrayList<List<Step>>();
      for (int i = 0; i < cuts.size(); i++) {
        if (alone.get(i).filter(other -> other.kind().equals(failure.kind())).isPresent()) {
          together.add(cuts.get(i).apply(together.isEmpty() ? steps : together.getLast()));
        }
      }
      if (together.isEmpty()) {
        break;
      }
      shortest =
          Stream.concat(alone.stream(), runAll.apply(together.subList(1, together.size())).stream())
              .flatMap(Optional::stream)
              .filter(other -> other.kind().equals(failure.kind()))
              .min(Comparator.comparingInt(other -> print("", other.steps()).length()))
              .orElseThrow();
    }
    return shortest;
  }

  /**
   * From the last step to the first, so that a cut leaves the places of the cuts after it as they
   * are.
   */
  private static List<UnaryOperator<List<Step>>> cutsOf(List<Step> steps) {
    var cuts = new ArrayList<UnaryOperator<List<Step>>>();
    for (int place : IntStream.range(0, steps.size()).boxed().toList().reversed()) {
      for (String field :
          steps.size() > 12 ? Set.<String>of() : fieldsOf(steps.get(place)).names()) {
        cuts.add(history -> replaced(history, place, List.of(without(history.get(place), field))));
      }
      cuts.add(history -> replaced(history, place, List.of()));
    }
    return cuts;
  }

  private static List<Step> replaced(List<Step> history, int place, List<Step> by) {
    return Stream.of(history.subList(0, place), by, history.subList(place + 1, history.size()))
        .flatMap(List::stream)
        .toList();
  }

  private static Fields fieldsOf(Step step) {
    return partsOf(step).stream()
        .filter(Fields.class::isInstance)
        .map(Fields.class::cast)
        .findAny()
        .orElse(Fields.of());
  }

  private static Step without(Step step, String field) {
    Object[] parts =
        partsOf(step).stream()
            .map(
                part ->
                    part instanceof Fields fields ? fields.only(name -> !name.equals(field)) : part)
            .toArray();
    try {
      return (Step) step.getClass().getDeclaredConstructors()[0].newInstance(parts);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(step.toString(), e);
    }
  }

  /** A record's components. */
  static List<Object> partsOf(Object value) {
    var parts = new ArrayList<>();
    try {
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        parts.add(component.getAccessor().invoke(value));
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(value.toString(), e);
    }
    return parts;
  }

  private static String java(Object value) {
    return switch (value) {
      case null -> "null";
      case String text -> Json.write(text);
      case Party _, By _ -> value.toString();
      case Enum<?> constant -> constant.getDeclaringClass().getSimpleName() + "." + constant.name();
      case List<?> items -> call("List.of", items.stream());
      case Fields fields ->
          call(
              "Fields.of",
              fields.values().entrySet().stream()
                  .flatMap(field -> Stream.of(field.getKey(), field.getValue())));
      case Record _ -> call("new " + value.getClass().getSimpleName(), partsOf(value).stream());
      default -> value.toString();
    };
  }

  private static String call(String name, Stream<?> arguments) {
    return arguments.map(Histories::java).collect(Collectors.joining(", ", name + "(", ")"));
  }
}
