package io.tinyhop.model;

import static io.tinyhop.model.Party.ADMIN;
import static io.tinyhop.model.Party.ANN;
import static io.tinyhop.model.Party.BOB;
import static io.tinyhop.model.Party.NOBODY;
import static io.tinyhop.model.Party.RED;

import java.util.List;

/** Histories that once broke a promise. A failure prints its history in this form. */
final class KnownHistories
    implements LinkSteps, AccessSteps, AdminSteps, SharingSteps, ReadingSteps {
  record History(String name, List<Step> steps) {}

  private static final Fields TO_A = Fields.of("url", new To(Host.A, 101));
  private static final Fields TO_B = Fields.of("url", new To(Host.B, 102));
  private static final To FALLBACK = new To(Host.B, 103);

  static final List<History> ALL =
      List.of(
          history(
              "a deleted link outlives the reuse of its alias",
              create(1, ANN.own(), "g", TO_A),
              new Follow(NOBODY, 1, Way.GET),
              new Delete(1, ANN.own(), Api.TINYHOP),
              create(2, ANN.own(), "g", TO_B),
              new Restore(1, ANN.own())),
          history(
              "a deleted link outlives a repeat of its request",
              create(1, ANN.own(), null, TO_A),
              new Delete(1, ANN.own(), Api.TINYHOP),
              create(2, ANN.own(), null, TO_A),
              new Restore(1, ANN.own())),
          history(
              "a deleted link outlives the reuse of a former code",
              create(1, ANN.own(), "g", TO_A),
              new Rename(1, ANN.own(), "h"),
              new Delete(1, ANN.own(), Api.TINYHOP),
              create(2, ANN.own(), "g", TO_B),
              new Restore(1, ANN.own())),
          history(
              "a refused delete of an account moves no link",
              new MakeTeam(ANN, RED),
              create(1, ANN.own(), "g", TO_A),
              new DeleteAccount(ANN.own(), false, RED),
              new DeleteAccount(ANN.own(), true, RED),
              new DeleteAccount(ADMIN.in(ANN), true, BOB)),
          history(
              "a deleted link goes along with a handover",
              create(1, ANN.own(), "g", TO_A),
              new Delete(1, ANN.own(), Api.TINYHOP),
              new DeleteAccount(ADMIN.in(ANN), true, BOB),
              new Restore(1, BOB.own())),
          history(
              "a link that served its fallback for long can be restored after a delete",
              create(
                  1,
                  ANN.own(),
                  "g",
                  TO_A.and(Fields.of("expiresAt", Moment.SOON, "fallbackUrl", FALLBACK))),
              create(2, ANN.own(), "h", TO_B.and(Fields.of("expiresAt", Moment.SOON))),
              new Wait(false),
              new Wait(true),
              new Delete(1, ANN.own(), Api.TINYHOP),
              create(3, ANN.own(), "h", TO_B.and(Fields.of("startsAt", Moment.SOON))),
              new Wait(false),
              new Restore(1, ANN.own())),
          history(
              "a private link's fallback is for those whom it admits",
              create(
                  1,
                  ANN.own(),
                  "g",
                  TO_A.and(Fields.of("disabled", true, "private", true, "fallbackUrl", FALLBACK)))),
          history(
              "a removed member's webhook and share stop",
              new MakeTeam(ANN, RED),
              new SetRole(ADMIN.in(RED), BOB, Role.EDITOR),
              new Subscribe(1, BOB.in(RED)),
              new ShareTag(2, BOB.in(RED), "sale", null),
              new SetRole(ANN.in(RED), BOB, Role.NONE),
              create(3, ANN.in(RED), "g", TO_A.and(Fields.of("private", true))),
              new PauseWebhook(1, ANN.in(RED), false),
              new PauseShare(2, ANN.in(RED), false)),
          history(
              "a tag's share keeps to its tag, its domain and the links that have started",
              create(1, ANN.own(), "g", TO_A.and(Fields.of("tags", List.of("sale")))),
              new Follow(NOBODY, 1, Way.GET),
              new ShareTag(2, ANN.own(), "sale", null),
              new ShareTag(3, ANN.own(), "sale", Site.CASELESS),
              new Retag(ANN.own(), Api.TINYHOP, "sale", "spring"),
              create(4, ANN.own(), "h", TO_B.and(Fields.of("tags", List.of("sale")))),
              new Follow(NOBODY, 4, Way.GET),
              new Edit(1, ANN.own(), Api.TINYHOP, Fields.of("startsAt", Moment.LATER))),
          history(
              "a link's share stays ended when the link comes back",
              new MakeTeam(ANN, RED),
              new Subscribe(1, ANN.own()),
              create(2, ANN.own(), "g", TO_A),
              new ShareLink(3, ANN.own(), 2),
              new HandOver(2, ANN.own(), RED),
              new HandOver(2, ANN.in(RED), ANN)),
          history(
              "no alias takes a blocked go-link's visits",
              create(1, ANN.own(), "g", TO_A.and(Fields.of("forwardPath", true))),
              new BlockLink(1, ADMIN, true),
              create(2, ANN.own(), "g/x", TO_B),
              create(3, ANN.own(), "g.", TO_B)),
          history(
              "a link opens when no reason for its block is left",
              create(1, ANN.own(), "g", Fields.of("url", new To(Host.UNDER_A, 2))),
              new BlockLink(1, ADMIN, true),
              new BlockHost(Host.A, ADMIN, true),
              new BlockHost(Host.UNDER_A, ADMIN, true),
              new BlockLink(1, ADMIN, false),
              new BlockHost(Host.A, ADMIN, false),
              new Edit(1, ANN.own(), Api.TINYHOP, TO_B)),
          history(
              "link.deleted names the deleted link, not the one that took its code",
              new Subscribe(1, ANN.own()),
              create(2, ANN.own(), "g", TO_A),
              new Delete(2, ANN.own(), Api.TINYHOP),
              create(3, ANN.own(), "g", TO_B),
              new Restore(2, ANN.own())),
          history(
              "a receiver's 410 pauses its webhook",
              new Subscribe(1, ANN.own()),
              new RefuseTest(1, ANN.own())),
          history(
              "Shlink's list gives all links for -1",
              new MakeKey(1, ANN.own(), false, null),
              create(2, ANN.own(), "g", TO_A),
              new Read(ANN.own().withKey(1), Page.SHLINK_LIST, 2)));

  private KnownHistories() {}

  private static History history(String name, Step... steps) {
    return new History(name, List.of(steps));
  }

  private static Step create(int link, By by, String alias, Fields fields) {
    return new Create(link, by, Api.TINYHOP, Site.MAIN, alias, fields);
  }
}
