package io.tinyhop.model;

import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;

/** What is done to accounts, teams and keys. */
interface AccessSteps {
  record MakeTeam(Party person, Party team) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model.people.mayInSession(person.own(), Role.OWNER).mootIf(model.people.wasMade(team));
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world.request(person.own(), "POST /api/teams").json(Map.of("name", team.name())).send(),
          made -> world.keep(team, made));
    }

    @Override
    public void apply(Model model) {
      model.people.teams.put(team, new EnumMap<>(Map.of(person, Role.OWNER)));
    }
  }

  /** {@link Role#NONE} removes the member. Only an admin adds one this way. */
  record SetRole(By by, Party person, Role role) implements Step {
    @Override
    public Verdict verdict(Model model) {
      People people = model.people;
      boolean leaves = role == Role.NONE && person == by.caller();
      boolean adds = by.isAdmin() && role != Role.NONE && people.exists(person);
      return people
          .mayManage(by, leaves ? Role.VIEWER : Role.OWNER)
          .refusedIf(
              !adds && !people.membersOf(by.owner()).containsKey(person), "the person is no member")
          .refusedIf(
              role != Role.OWNER && people.isLastOwner(person, by.owner()),
              "the team would have no owner")
          .eitherIf(people.disabled.contains(person));
    }

    @Override
    public Outcome send(World world) {
      String route = " /api/teams/{}/members/{}";
      return Outcome.of(
          role == Role.NONE
              ? world.manage(by, "DELETE" + route, world.username(person)).send()
              : world
                  .manage(by, "PUT" + route, world.username(person))
                  .json(Map.of("role", role.label()))
                  .send());
    }

    @Override
    public void apply(Model model) {
      model.people.setRole(by.owner(), person, role);
    }
  }

  record Invite(int invitation, By by, Role role) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model.people.mayManage(by, Role.OWNER);
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world
              .manage(by, "POST /api/teams/{}/invitations")
              .json(Map.of("role", role.label()))
              .send(),
          made -> world.keep(invitation, made));
    }

    @Override
    public void apply(Model model) {
      model.people.invitations.put(
          invitation, new People.Invitation(by.owner(), by.caller(), role));
    }
  }

  record Join(int invitation, Party person) implements Step {
    @Override
    public Verdict verdict(Model model) {
      People people = model.people;
      People.Invitation offer = people.invitations.get(invitation);
      return offer == null
          ? Verdict.MOOT
          : people
              .mayInSession(person.own(), Role.OWNER)
              .refusedIf(
                  people.endedInvitations.contains(invitation) || !people.exists(offer.team()),
                  "the invitation has ended")
              .refusedIf(!people.isActive(offer.sender()), "its sender has no access");
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world
              .request(person.own(), "POST /api/invitations/{}", world.kept(invitation, "token"))
              .json(Map.of())
              .send());
    }

    /** A member who has the role already leaves it unused. */
    @Override
    public void apply(Model model) {
      People.Invitation offer = model.people.invitations.get(invitation);
      if (!model.people.roleOf(person.in(offer.team())).includes(offer.role())) {
        model.people.setRole(offer.team(), person, offer.role());
        model.people.endedInvitations.add(invitation);
      }
    }
  }

  record RevokeInvitation(int invitation, By by) implements Step {
    @Override
    public Verdict verdict(Model model) {
      People.Invitation offer = model.people.invitations.get(invitation);
      return offer == null
          ? Verdict.MOOT
          : model
              .people
              .mayManage(by, Role.OWNER)
              .refusedIf(
                  offer.team() != by.owner() || model.people.endedInvitations.contains(invitation),
                  "the team has no such invitation");
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world
              .manage(by, "DELETE /api/teams/{}/invitations/{}", world.kept(invitation, "id"))
              .send());
    }

    @Override
    public void apply(Model model) {
      model.people.endedInvitations.add(invitation);
    }
  }

  /** In a team, it makes the team's key. With no expiry, it lasts. */
  record MakeKey(int key, By by, boolean writes, Moment expiry) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model.people.mayInSession(by, Role.OWNER);
    }

    @Override
    public Outcome send(World world) {
      Map<String, Object> body =
          world.json(
              Fields.of(
                  "name", "Key " + key, "scope", writes ? "write" : "read", "expiresAt", expiry));
      return Outcome.of(
          world.request(by, "POST /api/keys").json(body).send(), made -> world.keep(key, made));
    }

    @Override
    public void apply(Model model) {
      model.people.keys.put(
          key,
          new People.Key(
              by.owner(), writes, expiry == null ? Instant.MAX : expiry.from(model.now)));
    }
  }

  record RevokeKey(int key, By by) implements Step {
    @Override
    public Verdict verdict(Model model) {
      People.Key revoked = model.people.keys.get(key);
      return revoked == null
          ? Verdict.MOOT
          : model
              .people
              .mayInSession(by, Role.OWNER)
              .refusedIf(revoked.owner != by.owner(), "the key is someone else's")
              .eitherIf(revoked.hasEnded);
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(world.request(by, "DELETE /api/keys/{}", world.kept(key, "id")).send());
    }

    @Override
    public void apply(Model model) {
      model.people.keys.get(key).hasEnded = true;
    }
  }

  record Disable(Party caller, Party person, boolean disabled) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model
          .people
          .mayAdminister(caller)
          .refusedIf(!model.people.exists(person), "the account is gone");
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world
              .request(caller.own(), "PATCH /api/admin/users/{}", world.username(person))
              .json(Map.of("disabled", disabled))
              .send(),
          _ -> {
            if (!disabled) {
              world.signIn(person);
            }
          });
    }

    @Override
    public void apply(Model model) {
      if (disabled) {
        model.people.disabled.add(person);
      } else {
        model.people.disabled.remove(person);
        model.people.lapsed.remove(person);
      }
    }
  }

  record ResetPassword(Party caller, Party person) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model.people.mayAdminister(caller).mootIf(!model.people.isActive(person));
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world
              .request(caller.own(), "PATCH /api/admin/users/{}", world.username(person))
              .json(Map.of("password", world.installation.password))
              .send(),
          _ -> world.signIn(person));
    }

    @Override
    public void apply(Model model) {
      model.people.endKeysOf(person);
      model.people.lapsed.remove(person);
    }
  }

  /** By its owner, or by an admin. With no heir, its links are erased. */
  record DeleteAccount(By by, boolean knowsPassword, Party heir) implements Step {
    @Override
    public Verdict verdict(Model model) {
      People people = model.people;
      Verdict verdict =
          by.isAdmin()
              ? Verdict.ALLOWED.refusedIf(!people.exists(by.owner()), "the account is gone")
              : people
                  .mayInSession(by, Role.OWNER)
                  .refusedIf(!knowsPassword, "the password is wrong");
      return verdict
          .refusedIf(
              Party.TEAMS.stream().anyMatch(team -> people.isLastOwner(by.owner(), team)),
              "a team would have no owner")
          .and(heir == null ? Verdict.ALLOWED : people.mayHandTo(by, heir));
    }

    @Override
    public Outcome send(World world) {
      Map<String, Object> body = world.handOverTo(heir);
      if (by.isAdmin()) {
        return Outcome.of(
            world
                .request(
                    Party.ADMIN.own(), "DELETE /api/admin/users/{}", world.username(by.owner()))
                .json(body)
                .send());
      }
      body.put("currentPassword", knowsPassword ? world.installation.password : "not the password");
      return Outcome.of(world.request(by, "DELETE /api/me").json(body).send());
    }

    @Override
    public void apply(Model model) {
      model.erase(by.owner(), heir);
    }
  }

  record DeleteTeam(By by, Party heir) implements Step {
    @Override
    public Verdict verdict(Model model) {
      Verdict verdict = model.people.mayManage(by, Role.OWNER);
      return heir != null
          ? verdict.and(model.people.mayHandTo(by, heir))
          : verdict.refusedIf(
              !model.linksOf(by.owner(), Link.Life.LIVE).isEmpty(), "the team has links");
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world.manage(by, "DELETE /api/teams/{}").json(world.handOverTo(heir)).send());
    }

    @Override
    public void apply(Model model) {
      model.erase(by.owner(), heir);
    }
  }

  /** The grace of a provider's account runs out, or it signs in again. */
  record Lapse(Party person, boolean lapsed) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return Verdict.ALLOWED.mootIf(!model.people.isActive(person));
    }

    @Override
    public Outcome send(World world) {
      if (lapsed) {
        world.installation.letKeysLapse(world.username(person));
      } else {
        world.signIn(person);
      }
      return new Outcome(true, "", null);
    }

    @Override
    public void apply(Model model) {
      if (lapsed) {
        model.people.lapsed.add(person);
      } else {
        model.people.lapsed.remove(person);
      }
    }
  }
}
