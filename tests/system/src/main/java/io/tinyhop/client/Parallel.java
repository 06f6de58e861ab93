package io.tinyhop.client;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** Many blocking calls at once, on virtual threads. */
public final class Parallel {
  private Parallel() {}

  /** The results of {@code call(0)} to {@code call(count - 1)} in order, or the first failure. */
  public static <T> List<T> map(int count, int atOnce, IntFunction<T> call) {
    return IntStream.range(0, count)
        .boxed()
        .gather(Gatherers.<Integer, T>mapConcurrent(atOnce, call::apply))
        .toList();
  }
}
