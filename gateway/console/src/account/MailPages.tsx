import { useLocation } from "preact-iso";
import { api, unwrap } from "../api/client";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import type { Values } from "../ui/Values";
import { Gate } from "./Gate";
import { leave, sessionNotice } from "./session";

/** A link's secret is in its fragment, which no server and no log sees. */
const withToken = () => ({ params: { path: { token: location.hash.slice(1) } } });

export function ResetPassword() {
  const { route } = useLocation();
  const ask = (values: Values) =>
    unwrap(api.POST("/api/password-resets", { body: { username: values.text("username").trim() } }));

  async function reset(values: Values) {
    await unwrap(
      api.POST("/api/password-resets/{token}", {
        ...withToken(),
        body: { password: values.text("password") },
      }),
    );
    leave();
    sessionNotice.set("Your password is changed. Sign in with the new one.");
    route("/app/", true);
  }

  return location.hash ? (
    <Gate
      title="Choose a new password"
      below={
        <a href="/app/reset" target="_blank" rel="noreferrer">
          Ask for a new link
        </a>
      }
    >
      <Form submit="Set password" onSubmit={reset}>
        <Field
          label="New password"
          name="password"
          type="password"
          autocomplete="new-password"
          hint="At least 8 characters. It signs you out everywhere, and revokes your API keys."
          required
        />
      </Form>
    </Gate>
  ) : (
    <Gate title="Reset your password" below={<a href="/app/">Back to signing in</a>}>
      <Form
        submit="Send a link"
        done="If that account has a confirmed mail address, a link is on its way. If not, an admin can reset it."
        onSubmit={ask}
      >
        <Field label="Username or mail address" name="username" autocomplete="username" required />
      </Form>
    </Gate>
  );
}

/** It takes a click, because mail scanners open links. */
export function ConfirmAddress() {
  const confirm = () => unwrap(api.POST("/api/email-confirmations/{token}", withToken()));
  return (
    <Gate title="Confirm your mail address" below={<a href="/app/">Go to your links</a>}>
      <Form submit="Confirm" done="Your address is confirmed." onSubmit={confirm}>
        {null}
      </Form>
    </Gate>
  );
}
