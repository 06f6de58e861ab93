package io.tinyhop.model;

import io.tinyhop.client.Client;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/**
 * A domain and three accounts, which one world at a time has to itself. They are passed on, since
 * hashing each world's passwords would take longer than all its steps.
 */
final class Lane {
  /** Few enough that the keys and shares which pile up in an account reach no limit. */
  private static final int WORLDS_PER_ACCOUNT = 25;

  final String domain;
  private final Map<Party, String> usernames = new EnumMap<>(Party.class);
  private int worlds;

  Lane(int number) {
    domain = "go" + number + ".test";
  }

  String username(Party person) {
    return usernames.computeIfAbsent(
        person, _ -> person.name().toLowerCase(Locale.ROOT) + "-" + UUID.randomUUID());
  }

  /**
   * Removes what would slow the installation, or meet the next world. After a failure, the model
   * cannot tell what an account holds.
   */
  void clearAfter(World world, boolean hasPassed) {
    Model model = world.model;
    Client admin = world.installation.admin();
    world.inboxes.values().forEach(Inboxes.Inbox::close);
    if (!hasPassed || ++worlds % WORLDS_PER_ACCOUNT == 0) {
      usernames.clear();
    }
    usernames
        .keySet()
        .removeIf(
            person ->
                !model.people.isActive(person)
                    || model.people.lapsed.contains(person)
                    || model.blockedAccounts.contains(person));
    model.blockedHosts.forEach(
        host -> admin.delete("/api/admin/blocked-hosts/" + world.nameOf(host)));
    if (model.keeper != null || model.isStaffOnly || model.allowedHost != null || !hasPassed) {
      admin
          .put(
              "/api/admin/domains/" + domain,
              Map.of("teams", List.of(), "staffOnly", false, "allowedHosts", List.of()))
          .expect(200);
    }
    model.webhooks.forEach(
        (number, webhook) ->
            model
                .people
                .someone(webhook.owner(), Role.EDITOR)
                .filter(_ -> !webhook.hasEnded)
                .ifPresent(by -> new SharingSteps.Unsubscribe(number, by).send(world)));
    // The admin takes the links, and joins the teams so that nobody else is a last owner.
    for (Party team :
        Party.TEAMS.stream().filter(team -> hasPassed && model.people.exists(team)).toList()) {
      admin
          .put(
              "/api/teams/" + world.kept(team, "id") + "/members/" + Installation.ADMIN,
              Map.of("role", "owner"))
          .expect(200);
    }
    usernames
        .keySet()
        .removeIf(
            person ->
                !model.allLinksOf(person).isEmpty()
                    && !new LinkSteps.HandOver(0, Party.ADMIN.in(person), Party.ADMIN)
                        .send(world)
                        .isAccepted());
  }
}
