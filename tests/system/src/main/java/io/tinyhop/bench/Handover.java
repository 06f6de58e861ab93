package io.tinyhop.bench;

import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Team;
import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;

/** Moves an account's links to a team while they are being followed. */
final class Handover implements Scenario {
  private static final int TARGET_SECONDS = 120;
  private static final int REDIRECTS_PER_SECOND = 1000;

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException, ExecutionException {
    Client owner = new Client(stack.address()).newAccount().client();
    var imports = new Imports(owner);
    report.progress("Importing %,d links", options.links());
    imports.awaitEnd(
        imports.start(
            "",
            BodyPublishers.ofFile(
                LargeImport.write(scratch.resolve("short_urls.csv"), options.links()))));
    List<String> codes = owner.links().stream().map(Link::code).toList();
    var visits = new PacedVisits(stack.address(), codes);
    visits
        .start(
            options.connections(), REDIRECTS_PER_SECOND, visit -> visit < 10 * REDIRECTS_PER_SECOND)
        .get();

    Team team = Team.madeBy(owner);
    var moving = new AtomicBoolean(true);
    Future<OpenLoop.Result> load =
        visits.start(options.connections(), REDIRECTS_PER_SECOND, _ -> moving.get());
    long start = System.nanoTime();
    long moved = imports.awaitEnd(team.takeAllFrom(owner)).required("moved").asLong();
    double seconds = (System.nanoTime() - start) / 1e9;
    moving.set(false);
    OpenLoop.Result served = load.get();

    report.section("Handover");
    report.figure("moved", "%,d in %.0f s", moved, seconds);
    report.figure(
        "redirects meanwhile",
        "%,d, p99 %.1f ms, %,d errors",
        served.succeeded(),
        served.p99Millis(),
        served.errors());
    report.require(
        "every link moved", team.links().size() == options.links() && owner.links().isEmpty());
    report.target("in under " + TARGET_SECONDS + " s", seconds < TARGET_SECONDS);
    report.require("every visit redirected", served.errors() == 0);
  }
}
