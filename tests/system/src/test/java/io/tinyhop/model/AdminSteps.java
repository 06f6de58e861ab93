package io.tinyhop.model;

import java.util.List;
import java.util.Map;

/** What an admin does to links, hosts and domains. */
interface AdminSteps {
  record BlockLink(int link, Party caller, boolean blocked) implements Step {
    @Override
    public Verdict verdict(Model model) {
      Link target = model.link(link);
      return model
          .people
          .mayAdminister(caller)
          .mootIf(target == null || target.life == Link.Life.ERASED);
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world
              .request(
                  caller.own(),
                  (blocked ? "PUT" : "DELETE") + " /api/admin/links/{}/block",
                  world.model.link(link))
              .send());
    }

    /** A deleted link that its block kept from the purge now waits for it. */
    @Override
    public void apply(Model model) {
      Link target = model.link(link);
      if (target.blockedByHand && !blocked && !target.isLive()) {
        target.end(target.life, model.now);
      }
      target.blockedByHand = blocked;
    }
  }

  record BlockHost(Host host, Party caller, boolean blocked) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model
          .people
          .mayAdminister(caller)
          .refusedIf(!blocked && !model.blockedHosts.contains(host), "the host is not blocked");
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world
              .request(
                  caller.own(),
                  (blocked ? "PUT" : "DELETE") + " /api/admin/blocked-hosts/{}",
                  world.nameOf(host))
              .send());
    }

    @Override
    public void apply(Model model) {
      if (blocked) {
        model.blockedHosts.add(host);
      } else {
        model.blockedHosts.remove(host);
      }
    }
  }

  /** Keeps {@link Site#CASELESS} for a team, or with none opens it to all. */
  record KeepDomain(Party caller, Party team) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model.people.mayAdminister(caller).mootIf(team != null && !model.people.exists(team));
    }

    @Override
    public Outcome send(World world) {
      return setDomain(
          world,
          caller,
          Map.of("teams", team == null ? List.of() : List.of(world.kept(team, "id"))));
    }

    @Override
    public void apply(Model model) {
      model.keeper = team;
    }
  }

  /** Of {@link Site#CASELESS}. */
  record KeepForStaff(Party caller, boolean staffOnly) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model.people.mayAdminister(caller);
    }

    @Override
    public Outcome send(World world) {
      return setDomain(world, caller, Map.of("staffOnly", staffOnly));
    }

    @Override
    public void apply(Model model) {
      model.isStaffOnly = staffOnly;
    }
  }

  /** Of {@link Site#CASELESS}. With no host, it allows all. */
  record AllowHost(Party caller, Host host) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model.people.mayAdminister(caller);
    }

    @Override
    public Outcome send(World world) {
      return setDomain(
          world,
          caller,
          Map.of("allowedHosts", host == null ? List.of() : List.of(world.nameOf(host))));
    }

    @Override
    public void apply(Model model) {
      model.allowedHost = host;
    }
  }

  /**
   * Of {@link Site#CASELESS}. Its clicks count the same under each mode, and its links stay as they
   * are.
   */
  record SetFace(Party caller, String tracking) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model.people.mayAdminister(caller);
    }

    @Override
    public Outcome send(World world) {
      return setDomain(
          world,
          caller,
          Map.of("tracking", tracking, "brand", Map.of("name", tracking), "language", "de"));
    }

    @Override
    public void apply(Model model) {}
  }

  record BlockAccount(Party caller, Party person, boolean blocked) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model
          .people
          .mayAdminister(caller)
          .refusedIf(!model.people.exists(person), "the account is gone");
    }

    /** A service remembers a caller for five seconds. */
    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world
              .request(caller.own(), "PATCH /api/admin/users/{}", world.username(person))
              .json(Map.of("linksBlocked", blocked))
              .send(),
          _ -> world.checks.expectAccessToChange());
    }

    @Override
    public void apply(Model model) {
      if (blocked) {
        model.blockedAccounts.add(person);
      } else {
        model.blockedAccounts.remove(person);
      }
    }
  }

  private static Step.Outcome setDomain(World world, Party caller, Map<String, ?> fields) {
    return Step.Outcome.of(
        world
            .request(caller.own(), "PUT /api/admin/domains/{}", world.hostOf(Site.CASELESS))
            .json(fields)
            .send());
  }
}
