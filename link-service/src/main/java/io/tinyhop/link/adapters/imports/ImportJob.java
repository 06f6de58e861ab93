package io.tinyhop.link.adapters.imports;

import io.tinyhop.audit.Action;
import io.tinyhop.identity.Accounts;
import io.tinyhop.limits.AccountBudgets;
import io.tinyhop.link.adapters.imports.cells.Cells;
import io.tinyhop.link.adapters.imports.cells.DateOrder;
import io.tinyhop.link.adapters.imports.cells.DateSurvey;
import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.adapters.imports.read.Meanings;
import io.tinyhop.link.adapters.imports.read.Row;
import io.tinyhop.link.adapters.imports.read.Rows;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.TakenBy;
import io.tinyhop.link.core.arrivals.Arrivals;
import io.tinyhop.link.core.arrivals.Draft;
import io.tinyhop.link.core.arrivals.Outcome;
import io.tinyhop.link.core.arrivals.Patience;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.Choices;
import io.tinyhop.link.parts.fields.FieldRules;
import io.tinyhop.link.parts.moderation.HostRule;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.channels.*;
import java.nio.channels.FileChannel;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** One import. The file is read twice, so that a fault of the whole file writes nothing. */
final class ImportJob {
  private static final int BATCH_ROWS = 1000;
  private static final int BATCH_BYTES = 256 * 1024;

  /** Each takes 50 ms to hash, and a report and a stop both wait for the batch. */
  private static final int BATCH_PASSWORDS = 40;

  private static final Duration BUDGET_RECHECK = Duration.ofSeconds(1);
  private static final Duration LONGEST_WAIT = Duration.ofDays(1);

  /** What every import works with. */
  @Singleton
  record Services(
      FieldRules rules,
      LinkAddresses addresses,
      Accounts accounts,
      AccountBudgets budgets,
      Arrivals arrivals,
      Patience patience,
      Clock clock) {}

  private final Services services;
  private final Actor actor;
  private final ImportOptions options;
  private final Progress progress;
  private final Drafter drafter;
  private final Meanings meanings;
  private final List<Drafter.Plan> batch = new ArrayList<>();
  private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);
  private int batchBytes;
  private int batchPasswords;
  private long rows;
  private long codes;

  ImportJob(Services services, Actor actor, ImportOptions options, Progress progress) {
    this.services = services;
    this.actor = actor;
    this.options = options;
    this.progress = progress;
    this.meanings = new Meanings(options.columns());
    this.drafter =
        new Drafter(
            services.rules(),
            services.addresses(),
            services.accounts(),
            services.patience(),
            services.clock().instant());
  }

  void run(FileChannel file) throws IOException {
    DateOrder order = survey(file);
    try (var arrivals =
            services
                .arrivals()
                .begin(
                    actor,
                    options.dryRun(),
                    codes,
                    Action.LINKS_IMPORTED.on(
                        Objects.requireNonNullElse(options.name(), "a file"),
                        rows + (rows == 1 ? " row" : " rows")));
        var writer = Executors.newSingleThreadExecutor()) {

      read(
          file,
          row -> {
            plan(new Cells(row, order, options.zone()));
            if (batch.size() >= BATCH_ROWS
                || batchBytes >= BATCH_BYTES
                || batchPasswords >= BATCH_PASSWORDS) {
              handOver(arrivals, writer);
            }
          });
      handOver(arrivals, writer);
      writing.join();
    }
  }

  private DateOrder survey(FileChannel file) throws IOException {
    var dates = new DateSurvey();
    read(
        file,
        dates.andThen(
            row -> {
              rows++;
              codes +=
                  1 + new Cells(row, DateOrder.DMY, options.zone()).list(Column.CUSTOM_URLS).size();
            }));
    progress.expect(rows);
    progress.describe(meanings.listed());
    meanings.requireChosenOnes();
    if (meanings.areDubs()) {
      drafter.expectAnyCase();
    }
    return options.dateOrder().orElseGet(dates::order);
  }

  private void read(FileChannel file, Consumer<Row> reader) throws IOException {
    Rows.read(
        file, options.charset(), options.sheet(), meanings, reader.andThen(_ -> stopIfEnded()));
  }

  private void plan(Cells cells) {
    Row row = cells.row();
    if (row.fault() != null) {
      progress.reject(row, row.fault());
      return;
    }
    try {
      Drafter.Plan plan = drafter.planOf(cells);
      batch.add(plan);
      progress.sample(() -> sampleOf(plan));
      batchPasswords += (int) plan.links().stream().filter(link -> link.password() != null).count();
      batchBytes += row.size();
    } catch (Problem refusal) {
      if (refusal.type() != ProblemType.INVALID_INPUT) {
        throw refusal;
      }
      progress.reject(row, refusal.detail());
    }
  }

  private ImportReport.Sampled sampleOf(Drafter.Plan plan) {
    Draft link = plan.links().getFirst();
    Choices choices = link.choices();
    return new ImportReport.Sampled(
        plan.row().number(),
        services.addresses().hostOf(link.domain().name()),
        link.code(),
        choices.terms().url(),
        choices.labels().title(),
        choices.labels().tags(),
        link.createdAt(),
        choices.terms().expiresAt(),
        link.count().clicks());
  }

  /** One batch is written while the next is read. */
  private void handOver(Arrivals.Run arrivals, Executor writer) {
    List<Drafter.Plan> plans = List.copyOf(batch);
    int bytes = batchBytes;
    batch.clear();
    batchBytes = 0;
    batchPasswords = 0;
    writing.join();
    writing = CompletableFuture.runAsync(() -> write(plans, bytes, arrivals), writer);
  }

  private void write(List<Drafter.Plan> plans, int bytes, Arrivals.Run arrivals) {
    if (plans.isEmpty()) {
      return;
    }
    if (!options.dryRun()) {
      awaitBudget(bytes);
    }
    stopIfEnded();
    try {
      Iterator<Outcome> outcomes =
          arrivals.place(plans.stream().flatMap(plan -> plan.links().stream()).toList()).iterator();
      plans.forEach(plan -> count(plan, outcomes));
    } catch (Problem refusal) {
      progress.fail(0, refusal.detail());
    }
  }

  private void count(Drafter.Plan plan, Iterator<Outcome> outcomes) {
    List<String> taken = new ArrayList<>();
    boolean anyNew = false;
    String refusal = null;
    for (Draft draft : plan.links()) {
      switch (outcomes.next()) {
        case Outcome.Taken(TakenBy by) ->
            taken.add(
                by.about(
                    "The code "
                        + Objects.requireNonNullElse(draft.code(), "for this destination")));
        case Outcome.Plain.IMPORTED -> anyNew = true;
        case Outcome.WithoutAFormerCode(boolean isNew) -> {
          anyNew |= isNew;
          plan.notes().add(Note.FORMER_CODE_TAKEN.plain());
        }
        case Outcome.Plain.UNCHANGED_WITH_OTHER_ACCESS ->
            plan.notes().add(Note.OTHER_ACCESS.plain());
        case Outcome.Plain.HOST_BLOCKED -> refusal = HostRule.refusal().detail();
        case Outcome.Plain.DOMAIN_KEPT_FOR_TEAMS -> refusal = LinkAddresses.KEPT_FOR_TEAMS;
        case Outcome.Plain.UNCHANGED -> {}
      }
    }
    if (refusal != null) {
      progress.reject(plan.row(), refusal);
    } else if (taken.isEmpty()) {
      progress.accept(plan.row().number(), anyNew, plan.notes().stream().distinct().toList());
    } else {
      progress.reject(
          plan.row(),
          String.join(" ", taken)
              + (taken.size() < plan.links().size()
                  ? " The row's other short links are kept."
                  : ""));
    }
  }

  private void awaitBudget(int bytes) {
    AccountBudgets budgets = services.budgets();
    Instant deadline = Instant.now().plus(LONGEST_WAIT);
    while (!budgets.pace(budgets.writes(), actor.owner().toHexString(), bytes).isZero()) {
      progress.waitForBudget(true);
      if (Instant.now().isAfter(deadline)) {
        progress.fail(0, "The account's write budget stayed spent for a day.");
      }
      stopIfEnded();
      // Sooner than the window ends, because an operator may raise the budget.
      LockSupport.parkNanos(BUDGET_RECHECK.toNanos());
    }
    progress.waitForBudget(false);
  }

  private void stopIfEnded() {
    if (!progress.isRunning()) {
      throw new CancellationException();
    }
  }
}
