package io.tinyhop.bench;

import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;

/** One kind of load, put on a running, empty stack. */
interface Scenario {
  void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException, ExecutionException;
}
