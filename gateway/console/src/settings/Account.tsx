import type { ComponentChildren } from "preact";
import { type Account, leave, sessionNotice } from "../account/session";
import { api, unwrap } from "../api/client";
import { queries } from "../api/queries";
import { RecipientField, recipientIn } from "../teams/handover";
import { DialogButton } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Card } from "../ui/Page";
import type { Values } from "../ui/Values";
import { pageAt } from "../ui/view";

export function CurrentPassword() {
  return (
    <Field
      label="Current password"
      name="currentPassword"
      type="password"
      autocomplete="current-password"
      required
    />
  );
}

export function Name({ me }: { me: Account }) {
  const save = (values: Values) => unwrap(api.PATCH("/api/me", { body: { name: values.text("name") } }));
  const button = (
    <DialogButton opener="Change name" title="Your name" submit="Save" onSubmit={save}>
      <Field label="Name" name="name" autocomplete="name" initial={me.name} required />
    </DialogButton>
  );
  return (
    <Card title="You" actions={button}>
      <p class="clamp">
        {me.name} <span class="soft">signs in as {me.username}</span>
      </p>
    </Card>
  );
}

export function Password({ me }: { me: Account }) {
  async function change(values: Values) {
    const password = values.text("password");
    await unwrap(
      api.PATCH("/api/me", { body: { password, currentPassword: values.text("currentPassword") } }),
    );
    values.form.reset();
    // The change has ended every session, this one too. It holds even if no new one can be had yet.
    await unwrap(api.POST("/api/session", { body: { username: me.username, password } })).catch(() => {
      sessionNotice.set("Your password is changed. Sign in with the new one.");
      queries.setQueryData(["me"], null);
    });
  }
  return (
    <Card title="Password">
      <Form submit="Change password" done="Changed. Your other sessions have ended." onSubmit={change}>
        <div class="grid">
          <CurrentPassword />
          <Field
            label="New password"
            name="password"
            type="password"
            autocomplete="new-password"
            hint="At least 8 characters. It signs you out everywhere else."
            required
          />
        </div>
      </Form>
    </Card>
  );
}

export function DeleteAccount({ me, children }: { me: Account; children: ComponentChildren }) {
  async function remove(values: Values) {
    const currentPassword = values.text("currentPassword") || undefined;
    await unwrap(api.DELETE("/api/me", { body: { currentPassword, handOverTo: recipientIn(values) } }));
    leave();
    sessionNotice.set("Your account is deleted.");
  }
  const button = (
    <DialogButton
      opener="Delete my account"
      title={`Delete ${me.username}?`}
      submit="Delete for good"
      danger
      onSubmit={remove}
    >
      <RecipientField otherwise="Nobody: delete them" />
      <p>
        Links that are not handed over stop working, and their clicks and your keys go too. This cannot be
        undone.
      </p>
      {me.hasPassword && <CurrentPassword />}
    </DialogButton>
  );
  return (
    <Card
      title="Leaving"
      actions={
        <>
          {children}
          {me.role !== "admin" && button}
        </>
      }
    >
      <p class="soft">
        {me.role === "admin" && "Only another admin can delete an admin's account. "}
        To keep a copy of your links, <a href={pageAt("import")}>export them</a> first.
      </p>
    </Card>
  );
}
