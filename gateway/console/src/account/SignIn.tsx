import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { api, unwrap } from "../api/client";
import { Brand } from "../shell/Brand";
import { Field, Form, type Values } from "../ui/Form";
import { Page } from "../ui/Page";
import { returnAddress } from "./returnAddress";

export function SignIn({ onSignedIn }: { onSignedIn(): void }) {
  const { path, route } = useLocation();
  const [isNew, setNew] = useState(false);
  const back = returnAddress(new URLSearchParams(location.search).get("next"), location.origin);

  async function submit(values: Values) {
    const body = { username: values.text("username").trim(), password: values.text("password") };
    if (isNew) await unwrap(api.POST("/api/signup", { body: { ...body, name: values.text("name") } }));
    await unwrap(api.POST("/api/session", { body }));
    if (back) return location.replace(back + location.hash);
    if (path === "/app/signin") route("/app/", true);
    onSignedIn();
  }

  return (
    <main class="gate stack loose">
      <Brand />
      <div class="card stack" key={isNew}>
        <Page title={isNew ? "Create an account" : "Sign in"}>
          {back && <p class="soft">This link is private. Sign in, and it takes you on.</p>}
          <Form submit={isNew ? "Create account" : "Sign in"} onSubmit={submit}>
            {isNew && <Field label="Name" name="name" autocomplete="name" required />}
            <Field label="Username" name="username" autocomplete="username" required />
            <Field
              label="Password"
              name="password"
              type="password"
              autocomplete={isNew ? "new-password" : "current-password"}
              hint={isNew ? "At least 8 characters." : undefined}
              required
            />
          </Form>
        </Page>
      </div>
      <p class="soft">
        {isNew ? "Have an account? " : "New here? "}
        <button type="button" class="plain" onClick={() => setNew(!isNew)}>
          {isNew ? "Sign in instead" : "Sign up"}
        </button>
      </p>
    </main>
  );
}
