package io.tinyhop.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a visitor may get: promises 1, 3 and 5. */
final class Visits {
  /**
   * One right answer.
   *
   * @param text a status, or a destination's mark with the path that is forwarded
   * @param clicked the link that counts it, or null
   */
  record Answer(String text, Link clicked) {
    static Answer status(int status) {
      return new Answer(Integer.toString(status), null);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private Visits() {}

  static Set<Answer> answers(Model model, Party visitor, Site site, String path, Way way) {
    if (model.isForStaff(site) && !model.people.isActive(visitor)) {
      return Set.of(Answer.status(way == Way.TINYURL ? 403 : 401));
    }
    var answers = new LinkedHashSet<Answer>();
    for (Addresses.Reading reading : Addresses.readingsOf(path)) {
      Link link = model.addresses.holder(site, reading.code());
      if (model.addresses.mayLinger(site, reading.code())
          || (reading.fits(link) && !link.isLive() && !reading.rest().isEmpty())) {
        answers.add(Answer.status(410));
      } else if (reading.fits(link)) {
        answers.addAll(answers(model, visitor, link, reading.rest(), way));
        return answers;
      }
    }
    answers.add(Answer.status(404));
    return answers;
  }

  static List<Answer> answers(Model model, Party visitor, Link link, String rest, Way way) {
    Terms terms = link.terms;
    if (way == Way.PREVIEW) {
      return status(model.stateOf(link).equals("active") && !terms.isProtected() ? 200 : 404);
    } else if (!link.isLive() || model.isBlocked(link)) {
      return status(410);
    }
    boolean isOff =
        link.isScheduled(model.now) || link.hasExpired(model.now) || terms.has("disabled");
    To fallback = terms.to("fallbackUrl");
    if (isOff && fallback == null) {
      return status(link.isScheduled(model.now) ? 404 : 410);
    } else if (terms.has("private") && !admits(model, link, visitor)) {
      return status(model.people.isActive(visitor) || way == Way.TINYURL ? 403 : 401);
    } else if (terms.has("password") && way != Way.PASSWORD && way != Way.FORM) {
      return status(way == Way.WRONG_PASSWORD ? 403 : 401);
    } else if (isOff || link.isUsedUp()) {
      return fallback == null
          ? status(410)
          : List.of(new Answer(fallback.mark(), null), new Answer(fallback.mark() + rest, null));
    } else if (way == Way.HEAD && terms.has("maxClicks")) {
      return status(200);
    }
    List<To> choices =
        way == Way.RULE && terms.has("rules")
            ? terms.list("rules", To.class).subList(0, 1)
            : terms.has("split") ? terms.list("split", To.class) : List.of(terms.to("url"));
    return choices.stream()
        .map(to -> new Answer(to.mark() + rest, way == Way.HEAD ? null : link))
        .toList();
  }

  private static boolean admits(Model model, Link link, Party visitor) {
    return model.people.roleOf(visitor.in(link.owner)) != Role.NONE
        || (model.people.isActive(visitor)
            && link.terms.list("viewers", Party.class).contains(visitor));
  }

  private static List<Answer> status(int status) {
    return List.of(Answer.status(status));
  }
}
