package io.tinyhop.link.adapters.imports;

import io.tinyhop.audit.Action;
import io.tinyhop.identity.Accounts;
import io.tinyhop.limits.AccountBudgets;
import io.tinyhop.link.adapters.imports.cells.Cells;
import io.tinyhop.link.adapters.imports.cells.DateOrder;
import io.tinyhop.link.adapters.imports.pull.Download;
import io.tinyhop.link.adapters.imports.pull.Peer;
import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.adapters.imports.read.Hints;
import io.tinyhop.link.adapters.imports.read.Meanings;
import io.tinyhop.link.adapters.imports.read.Pass;
import io.tinyhop.link.adapters.imports.read.Questions;
import io.tinyhop.link.adapters.imports.read.Row;
import io.tinyhop.link.adapters.imports.read.Rows;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.TakenBy;
import io.tinyhop.link.core.arrivals.Arrivals;
import io.tinyhop.link.core.arrivals.Draft;
import io.tinyhop.link.core.arrivals.Outcome;
import io.tinyhop.link.core.arrivals.PastArrivals;
import io.tinyhop.link.core.arrivals.Patience;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.Choices;
import io.tinyhop.link.parts.fields.FieldRules;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.link.parts.fields.LinkField;
import io.tinyhop.link.parts.fields.LinkFields;
import io.tinyhop.link.parts.moderation.HostRule;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One import. The file is read twice, so that a fault of the whole file writes nothing. */
final class ImportJob {
  private static final int BATCH_ROWS = 1000;
  private static final int BATCH_BYTES = 256 * 1024;

  /** Each takes 50 ms to hash, and a report and a stop both wait for the batch. */
  private static final int BATCH_PASSWORDS = 40;

  private static final Set<LinkField<?>> SAMPLED_APART =
      Set.of(
          LinkFields.URL,
          LinkFields.TITLE,
          LinkFields.TAGS,
          LinkFields.EXPIRES_AT,
          LinkFields.NEVER_EXPIRES,
          LinkFields.VIEWERS);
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
      PastArrivals past,
      ResultSheets results,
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
  private final @Nullable Peer peer;
  private int resultParts;

  /** With a peer, the file is empty, and is filled from there. */
  ImportJob(
      Services services,
      Actor actor,
      ImportOptions options,
      Progress progress,
      @Nullable Peer peer) {
    this.services = services;
    this.actor = actor;
    this.options = options;
    this.progress = progress;
    this.peer = peer;
    this.meanings = new Meanings(options.columns(), options.keepsOwners());
    this.drafter = new Drafter(services, options, actor.owner());
  }

  void run(FileChannel file) throws IOException {
    var download = new Download(file, progress::countFetched, progress::remark, this::stopIfEnded);
    if (peer != null) {
      peer.fetchLinks(download, options.keepsOwners());
    }
    Rows.gunzip(file);
    var survey = new Survey(services.addresses(), options, meanings);
    read(file, survey.questions(), survey);
    progress.expect(survey.rows());
    progress.describe(meanings.listed());
    DateOrder order = survey.conclude(actor.owner());
    if (!survey.questions().all().isEmpty()) {
      progress.ask(survey.questions().all());
      return;
    }
    if (meanings.areDubs()) {
      drafter.expectAnyCase();
    }
    if (peer != null) {
      peer.fetchVisits(download);
    }
    Action.Deed deed =
        Action.LINKS_IMPORTED.on(
            Objects.requireNonNullElse(options.name(), "a file"),
            survey.rows() + (survey.rows() == 1 ? " row" : " rows"));
    try (var arrivals = services.arrivals().begin(actor, options.dryRun(), survey.codes(), deed);
        var history = new History(services, drafter, progress);
        var writer = Executors.newSingleThreadExecutor()) {
      read(
          file,
          new Questions(),
          row -> {
            var cells = new Cells(row, order, options.zone());
            if (row.kind() == Row.Kind.VISIT) {
              history.add(cells);
              return;
            }
            plan(cells);
            if (batch.size() >= BATCH_ROWS
                || batchBytes >= BATCH_BYTES
                || batchPasswords >= BATCH_PASSWORDS) {
              handOver(arrivals, writer);
            }
          });
      handOver(arrivals, writer);
      writing.join();
      history.bringIn(
          services.past().begin(arrivals, progress.id(), survey.rows() > 0, options.keepsOwners()),
          bytes -> {
            if (!options.dryRun()) {
              awaitBudget(bytes);
            }
            stopIfEnded();
          });
    }
  }

  /** The names of the file's columns. */
  List<String> header() {
    return meanings.header();
  }

  private void read(FileChannel file, Questions questions, Consumer<Row> reader)
      throws IOException {
    Rows.read(
        file,
        new Pass(
            peer == null ? options.hints() : Hints.NONE,
            meanings,
            questions,
            reader.andThen(_ -> stopIfEnded())));
  }

  private void plan(Cells cells) {
    Row row = cells.row();
    batchBytes += row.size();
    try {
      Drafter.Plan plan =
          row.kind() == Row.Kind.LINK
              ? drafter.planOf(cells, meanings)
              : new Drafter.Plan(row, List.of(), List.of());
      batch.add(plan);
      if (!plan.links().isEmpty()) {
        progress.sample(() -> sampleOf(plan));
      }
      batchPasswords += (int) plan.links().stream().filter(link -> link.password() != null).count();
    } catch (Problem refusal) {
      if (refusal.type() != ProblemType.INVALID_INPUT) {
        throw refusal;
      }
      batch.add(
          new Drafter.Plan(
              new Row(row.number(), row.kind(), row.cells(), row.own(), refusal.detail()),
              List.of(),
              List.of()));
    }
  }

  private ImportReport.Sampled sampleOf(Drafter.Plan plan) {
    Draft link = plan.links().getFirst();
    Choices choices = link.choices();
    Map<String, String> more = new LinkedHashMap<>();
    for (LinkField<?> field : LinkFields.ALL) {
      Object value = field.show(choices, Map.of());
      if (!SAMPLED_APART.contains(field)
          && !Objects.equals(value, field.show(Choices.BLANK, Map.of()))) {
        more.put(field.shownName(), LabelRules.cut(String.valueOf(value), 100));
      }
    }
    if (link.password() != null) {
      more.put(LinkFields.PASSWORD.shownName(), "true");
    }
    Stream.of(Column.OWNER, Column.VIEWERS)
        .forEach(
            column ->
                plan.row()
                    .get(column)
                    .ifPresent(text -> more.put(column.field(), LabelRules.cut(text, 100))));
    return new ImportReport.Sampled(
        plan.row().number(),
        services.addresses().hostOf(link.domain().name()),
        link.code(),
        choices.terms().url(),
        choices.labels().title(),
        choices.labels().tags(),
        link.createdAt(),
        choices.terms().expiresAt(),
        link.count().clicks(),
        more);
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
      Iterator<Arrivals.Placed> outcomes =
          arrivals.place(plans.stream().flatMap(plan -> plan.links().stream()).toList()).iterator();
      List<String> header = meanings.header();
      List<List<String>> results =
          new ArrayList<>(
              resultParts == 0 ? List.of(resultOf(header, "shortUrl", "problem")) : List.of());
      for (Drafter.Plan plan : plans) {
        List<String> cells = meanings.withoutSecrets(plan.row());
        Fate fate = count(plan, cells, outcomes);
        if (plan.row().kind() != Row.Kind.ABOVE_HEADER) {
          results.add(
              resultOf(ResultSheets.fitted(cells, header.size()), fate.shortUrl(), fate.problem()));
        }
      }
      if (!options.dryRun()) {
        int number = resultParts++;
        services
            .patience()
            .retrying(() -> services.results().save(progress.id(), actor.owner(), number, results));
      }
    } catch (Problem refusal) {
      progress.fail(0, refusal.detail());
    }
  }

  private static List<String> resultOf(List<String> cells, String shortUrl, String problem) {
    return Stream.concat(cells.stream(), Stream.of(shortUrl, problem)).toList();
  }

  private record Fate(String shortUrl, String problem) {}

  private Fate count(Drafter.Plan plan, List<String> cells, Iterator<Arrivals.Placed> outcomes) {
    Row row = plan.row();
    if (row.kind() == Row.Kind.SKIPPED || row.kind() == Row.Kind.ABOVE_HEADER) {
      progress.skip(row, cells);
      return new Fate("", row.reason());
    }
    List<String> taken = new ArrayList<>();
    boolean anyNew = false;
    String refusal = row.reason();
    String shortUrl = "";
    for (Draft draft : plan.links()) {
      Arrivals.Placed placed = outcomes.next();
      switch (placed.outcome()) {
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
      shortUrl =
          shortUrl.isEmpty()
              ? services.addresses().shortUrl(draft.domain().name(), placed.code())
              : shortUrl;
    }
    if (refusal.isEmpty() && !taken.isEmpty()) {
      refusal =
          String.join(" ", taken)
              + (taken.size() < plan.links().size()
                  ? " The row's other short links are kept."
                  : "");
    }
    if (!refusal.isEmpty()) {
      progress.reject(row, cells, refusal);
      return new Fate("", refusal);
    }
    List<Note.Made> notes = plan.notes().stream().distinct().toList();
    progress.accept(row.number(), anyNew, notes);
    return new Fate(
        shortUrl, notes.stream().map(Note.Made::message).collect(Collectors.joining(" ")));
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
