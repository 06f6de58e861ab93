package io.tinyhop.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A pid with the moment its process began, so that a later owner of the pid is not taken for it.
 */
public record ProcessId(long pid, String birth) {
  private static final Path PROC = Path.of("/proc");
  private static final Path BOOT_ID = PROC.resolve("sys/kernel/random/boot_id");

  // Places in /proc/<pid>/stat, counted from the end of the command's name.
  private static final int STATE = 0;
  private static final int GROUP = 2;
  private static final int THREADS = 17;
  private static final int START_TICKS = 19;

  /** Empty when the process has ended, even if it lingers as a zombie. */
  public static Optional<ProcessId> of(long pid) {
    Optional<String> birth =
        Files.exists(BOOT_ID)
            ? linuxBirth(pid)
            : ProcessHandle.of(pid)
                .flatMap(process -> process.info().startInstant())
                .map(Instant::toString);
    return birth.map(moment -> new ProcessId(pid, moment));
  }

  public Optional<ProcessHandle> process() {
    return ProcessHandle.of(pid).filter(_ -> of(pid).equals(Optional.of(this)));
  }

  /**
   * On Linux, what still runs of the process group that it leads or led. No new process gets the
   * pid while the group lasts.
   */
  Stream<ProcessHandle> group() {
    if (!Files.exists(BOOT_ID)
        || !birth.startsWith(boot())
        || of(pid).filter(now -> !now.equals(this)).isPresent()) {
      return Stream.empty();
    }
    return ProcessHandle.allProcesses()
        .filter(
            member ->
                statOf(member.pid())
                    .filter(fields -> Long.parseLong(fields.get(GROUP)) == pid)
                    .isPresent());
  }

  // On Linux, ProcessHandle calls a zombie alive, and its start time moves when the clock is set.
  private static Optional<String> linuxBirth(long pid) {
    return statOf(pid).map(fields -> boot() + "/" + fields.get(START_TICKS));
  }

  private static Optional<List<String>> statOf(long pid) {
    try {
      String stat = new String(Files.readAllBytes(PROC.resolve(pid + "/stat")), UTF_8);
      List<String> fields = List.of(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1));
      boolean zombie = fields.get(STATE).equals("Z") && fields.get(THREADS).equals("1");
      return zombie ? Optional.empty() : Optional.of(fields);
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  private static String boot() {
    try {
      return Files.readString(BOOT_ID).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
