package io.tinyhop.bench;

import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What named processes, each with its children, have used since the meter was made. */
final class ResourceMeter {
  /** {@code cores} is 1 for a process that kept one core busy. */
  record Usage(String name, double cores, long residentKilobytes) {}

  private static final int MOST_MEGABYTES = 2000;

  private final Map<String, List<ProcessHandle>> families = new LinkedHashMap<>();
  private final Map<ProcessHandle, Long> cpuAtStart = new HashMap<>();
  private final long start = System.nanoTime();
  private final long stolenAtStart = stolenTicks();

  /** Watches the stack, and the benchmark with its S3 store. */
  static ResourceMeter of(Stack stack) {
    return of(processesOf(stack));
  }

  static Map<String, ProcessHandle> processesOf(Stack stack) {
    Map<String, ProcessHandle> processes = new LinkedHashMap<>();
    stack
        .everyServer()
        .forEach(
            server ->
                stack
                    .process(server.name())
                    .ifPresent(process -> processes.put(server.name(), process)));
    return processes;
  }

  static ResourceMeter ofOnly(Map<String, ProcessHandle> processes) {
    var meter = new ResourceMeter();
    processes.forEach(meter::watchFamily);
    return meter;
  }

  static ResourceMeter of(Map<String, ProcessHandle> processes) {
    ResourceMeter meter = ofOnly(processes);
    ProcessHandle.current()
        .children()
        .filter(child -> child.info().command().orElse("").endsWith("/weed"))
        .forEach(s3 -> meter.watchFamily("seaweedfs", s3));
    meter.watch("benchmark", List.of(ProcessHandle.current()));
    return meter;
  }

  void reportTo(Report report) {
    report.section(
        "CPU (100% is one of "
            + Runtime.getRuntime().availableProcessors()
            + " cores) and resident memory");
    for (Usage process : read()) {
      report.figure(
          process.name(),
          "%5.1f%% %,6d MB",
          process.cores() * 100,
          process.residentKilobytes() * 1024 / 1_000_000);
    }
    long megabytes = serviceMegabytes();
    report.figure("the five services", "%,13d MB", megabytes);
    report.target("services under " + MOST_MEGABYTES + " MB", megabytes < MOST_MEGABYTES);
    report.figure("taken by the host", "%5.1f%%", stolenCores() * 100);
  }

  private void watchFamily(String name, ProcessHandle parent) {
    watch(name, Stream.concat(Stream.of(parent), parent.descendants()).toList());
  }

  long serviceMegabytes() {
    return families.entrySet().stream()
            .filter(family -> family.getKey().matches(".*-(service|worker|job)(-\\d+)?"))
            .flatMap(family -> family.getValue().stream())
            .mapToLong(ResourceMeter::residentKilobytes)
            .sum()
        * 1024
        / 1_000_000;
  }

  void watch(String name, List<ProcessHandle> processes) {
    families.put(name, processes);
    processes.forEach(process -> cpuAtStart.put(process, cpuNanos(process)));
  }

  double cpuSeconds() {
    return cpuAtStart.keySet().stream().mapToLong(this::cpuSinceStart).sum() / 1e9;
  }

  List<Usage> read() {
    double elapsed = (double) (System.nanoTime() - start);
    return families.entrySet().stream()
        .map(
            family ->
                new Usage(
                    family.getKey(),
                    family.getValue().stream().mapToLong(this::cpuSinceStart).sum() / elapsed,
                    family.getValue().stream().mapToLong(ResourceMeter::residentKilobytes).sum()))
        .toList();
  }

  /** The cores that a virtual machine's host gave to others. Rates mean little when it is high. */
  private double stolenCores() {
    return (stolenTicks() - stolenAtStart) * 1e7 / (System.nanoTime() - start);
  }

  private static long stolenTicks() {
    try {
      return Long.parseLong(
          Files.readAllLines(Path.of("/proc/stat")).getFirst().split(" +", -1)[8]);
    } catch (IOException unavailable) {
      return 0;
    }
  }

  private long cpuSinceStart(ProcessHandle process) {
    return Math.max(0, cpuNanos(process) - cpuAtStart.getOrDefault(process, 0L));
  }

  private static long cpuNanos(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }

  private static long residentKilobytes(ProcessHandle process) {
    return kilobytes(process, "status", "VmRSS:");
  }

  /** With its children. A page that several processes share is divided among them. */
  static double proportionalMegabytes(ProcessHandle parent) {
    return Stream.concat(Stream.of(parent), parent.descendants())
            .mapToLong(process -> kilobytes(process, "smaps_rollup", "Pss:"))
            .sum()
        * 1024
        / 1e6;
  }

  /** Zero for a process that has ended, and on systems other than Linux. */
  private static long kilobytes(ProcessHandle process, String file, String label) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid(), file)).stream()
          .filter(line -> line.startsWith(label))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException unavailable) {
      return 0;
    }
  }
}
