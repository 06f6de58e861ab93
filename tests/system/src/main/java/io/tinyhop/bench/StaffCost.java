package io.tinyhop.bench;

import io.tinyhop.client.Client;
import io.tinyhop.client.Parallel;
import io.tinyhop.runner.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Visits a public domain and a staff domain in turns. Only the staff bring a cookie. */
final class StaffCost implements Scenario {
  private static final double TARGET_RATIO = 0.7;
  private static final int SESSIONS = 100;
  private static final String ADMIN = "admin";
  private static final String PASSWORD = UUID.randomUUID().toString();

  static final Map<String, String> SETTINGS =
      Map.of(
          "TINYHOP_SIGNUP", "closed",
          "TINYHOP_ADMIN_USERNAME", ADMIN,
          "TINYHOP_ADMIN_PASSWORD", PASSWORD);

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report)
      throws IOException, InterruptedException {
    var gateway = new Client(stack.address());
    List<String> tokens =
        Parallel.map(SESSIONS, 2, _ -> gateway.signIn(ADMIN, PASSWORD).expect(200).text("/token"));
    Client admin = gateway.withToken(tokens.getFirst());
    report.progress("Creating %,d links of each kind", options.links());
    var open = new Wrk(scratch, linksOn("public.example", false, admin, options), options);
    var staff = new Wrk(scratch, linksOn("staff.example", true, admin, options), options);
    open.aimAt("public.example", List.of());
    staff.aimAt("staff.example", tokens);
    Ratios ratios = Ratios.inTurns(open, staff, "for staff", stack.address(), options, report);
    report.target(
        "a staff redirect at " + TARGET_RATIO + " of a public one",
        ratios.median() >= TARGET_RATIO);
  }

  private static List<String> linksOn(
      String host, boolean isForStaff, Client admin, Options options) {
    admin.put("/api/admin/domains/" + host, Map.of("staffOnly", isForStaff)).expect(200);
    return Parallel.map(
        options.links(),
        64,
        n -> admin.create(Map.of("url", Destinations.numbered(n), "domain", host)).code());
  }
}
