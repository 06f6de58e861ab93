package io.tinyhop.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The model's accounts, teams and keys, and the rights that follow from them. */
final class People {
  /** An account's or a team's API key. */
  static final class Key {
    final Party owner;
    final boolean writes;
    final Instant expiresAt;
    boolean hasEnded;

    Key(Party owner, boolean writes, Instant expiresAt) {
      this.owner = owner;
      this.writes = writes;
      this.expiresAt = expiresAt;
    }
  }

  /** An invitation that was made. */
  record Invitation(Party team, Party sender, Role role) {}

  /** Each team that was ever made, with its members. */
  final Map<Party, Map<Party, Role>> teams = new EnumMap<>(Party.class);

  final Set<Party> deleted = EnumSet.noneOf(Party.class);
  final Set<Party> disabled = EnumSet.noneOf(Party.class);

  /** Their keys wait for their next sign-in. */
  final Set<Party> lapsed = EnumSet.noneOf(Party.class);

  final Map<Integer, Key> keys = new TreeMap<>();
  final Map<Integer, Invitation> invitations = new TreeMap<>();
  final Set<Integer> endedInvitations = new HashSet<>();

  boolean wasMade(Party party) {
    return !party.isTeam() || teams.containsKey(party);
  }

  boolean exists(Party party) {
    return wasMade(party) && !deleted.contains(party);
  }

  boolean isActive(Party party) {
    return party != Party.NOBODY && exists(party) && !disabled.contains(party);
  }

  Map<Party, Role> membersOf(Party team) {
    return teams.getOrDefault(team, Map.of());
  }

  Role roleOf(By by) {
    Key key = keys.get(by.key());
    if (!isActive(by.caller())
        || (!by.isSession() && (key == null || key.hasEnded || lapsed.contains(key.owner)))) {
      return Role.NONE;
    }
    Role role =
        by.caller() != by.owner()
            ? membersOf(by.owner()).getOrDefault(by.caller(), Role.NONE)
            : by.caller().isTeam() ? Role.EDITOR : Role.OWNER;
    return key != null && !key.writes && role != Role.NONE ? Role.VIEWER : role;
  }

  /** For a request on an owner's links. */
  Verdict may(By by, Role needed) {
    return Verdict.ALLOWED
        .mootIf(!wasMade(by.owner()) || (!by.isSession() && !keys.containsKey(by.key())))
        .refusedIf(!roleOf(by).includes(needed), "the caller has no right to it");
  }

  /** For a request on an account, a team or their keys. */
  Verdict mayInSession(By by, Role needed) {
    return may(by, needed).refusedIf(!by.isSession(), "a key cannot do that");
  }

  /** For a request on a team itself, which an admin looks after too. */
  Verdict mayManage(By by, Role needed) {
    return by.isAdmin()
        ? Verdict.ALLOWED
            .mootIf(!wasMade(by.owner()))
            .refusedIf(!exists(by.owner()), "the team is gone")
        : mayInSession(by, needed);
  }

  Verdict mayAdminister(Party caller) {
    return Verdict.ALLOWED.refusedIf(caller != Party.ADMIN, "the caller is no admin");
  }

  /** Whether someone may hand an owner's links to another, if they may give them away at all. */
  Verdict mayHandTo(By by, Party to) {
    return Verdict.ALLOWED
        .mootIf(!wasMade(to))
        .refusedIf(!exists(to) || to == by.owner(), "there is no such recipient")
        .refusedIf(
            !by.isAdmin() && !roleOf(new By(by.caller(), to, by.key())).includes(Role.EDITOR),
            "the caller cannot write for the recipient")
        .eitherIf(disabled.contains(to));
  }

  boolean isLastOwner(Party person, Party team) {
    Map<Party, Role> members = membersOf(team);
    return members.get(person) == Role.OWNER
        && Collections.frequency(members.values(), Role.OWNER) == 1;
  }

  /** {@link Role#NONE} removes the member. An owner's invitations end when they stop being one. */
  void setRole(Party team, Party person, Role role) {
    teams.get(team).compute(person, (_, _) -> role == Role.NONE ? null : role);
    invitations.forEach(
        (number, invitation) -> {
          if (role != Role.OWNER && invitation.team() == team && invitation.sender() == person) {
            endedInvitations.add(number);
          }
        });
  }

  void endKeysOf(Party owner) {
    keys.values().stream().filter(key -> key.owner == owner).forEach(key -> key.hasEnded = true);
  }

  /** Each session and key, on each owner that it could have a right to. */
  List<By> callers() {
    var all = new ArrayList<By>();
    for (Party person : Party.PEOPLE) {
      all.add(person.own());
      teams.keySet().forEach(team -> all.add(person.in(team)));
    }
    keys.forEach((number, key) -> all.add(key.owner.own().withKey(number)));
    return all;
  }

  Optional<By> someone(Party owner, Role needed) {
    return callers().stream()
        .filter(by -> by.owner() == owner && roleOf(by).includes(needed))
        .findFirst();
  }
}
