package io.tinyhop.model;

import io.tinyhop.client.Reply;
import java.util.function.Consumer;

/**
 * One thing that a user does: a record, whose components print as the Java that makes it again.
 * Links, keys, invitations, webhooks and shares are named by the number that their making gave
 * them.
 */
interface Step {
  /** What the manual says of it. */
  Verdict verdict(Model model);

  /** Its effect, when it is accepted. */
  void apply(Model model);

  /** Sends it to the stack, and keeps from the reply what later steps need. */
  Outcome send(World world);

  /** Waits for what the manual says must have happened first. */
  default void prepare(World world) {}

  /** Its effect, where that depends on the answer. */
  default void apply(Model model, Outcome outcome) {
    apply(model);
  }

  /**
   * The stack's answer.
   *
   * @param result what {@link #apply(Model, Outcome)} needs of it, such as a generated code
   */
  record Outcome(boolean isAccepted, Object reply, String result) {
    static Outcome of(Reply reply) {
      return new Outcome(reply.status() / 100 == 2, reply, null);
    }

    /** Reads an accepted reply. */
    static Outcome of(Reply reply, Consumer<Reply> reader) {
      Outcome outcome = of(reply);
      if (outcome.isAccepted) {
        reader.accept(reply);
      }
      return outcome;
    }
  }
}
