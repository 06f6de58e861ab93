import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { ApiError, api, unwrap } from "../api/client";
import { queries } from "../api/queries";
import { Field } from "../ui/Field";
import { FieldError, Form } from "../ui/Form";
import type { Values } from "../ui/Values";
import { Gate } from "./Gate";
import { ProviderButton, Refusal, useSignInOptions } from "./Provider";
import { returnAddress } from "./returnAddress";
import { CodeField } from "./SecondFactor";
import { leave, sessionNotice } from "./session";

export const credentialsIn = (values: Values) => ({
  username: values.text("username").trim(),
  password: values.text("password"),
});

export function Credentials({ isNew, username }: { isNew?: boolean; username?: string }) {
  return (
    <>
      <Field label="Username" name="username" autocomplete="username" initial={username} required />
      <Field
        label="Password"
        name="password"
        type="password"
        autocomplete={isNew ? "new-password" : "current-password"}
        hint={isNew ? "At least 8 characters." : undefined}
        required
      />
    </>
  );
}

/** The field for a code appears once the server has asked for one. */
function useSession() {
  const [needsCode, setNeedsCode] = useState(false);
  const open = (values: Values) =>
    unwrap(api.POST("/api/session", { body: { ...credentialsIn(values), code: values.text("code") } })).catch(
      (error) => {
        if (!(error instanceof ApiError && error.kind === "second-factor-required")) throw error;
        setNeedsCode(true);
        throw new FieldError({ code: "is needed too" });
      },
    );
  return { open, codeField: needsCode && <CodeField /> };
}

export function SignIn() {
  const session = useSession();
  const { path, route } = useLocation();
  const [isNew, setNew] = useState(false);
  const options = useSignInOptions().data;
  const madeAccount = useRef("");
  const asked = new URLSearchParams(location.search).get("next");
  const back = returnAddress(asked, location.origin);
  const here = path === "/app/signin" ? "/app/" : location.pathname + location.search;
  const next = back
    ? back.slice(location.origin.length) + location.hash
    : asked?.startsWith("/app/")
      ? asked
      : here;

  async function submit(values: Values) {
    const body = credentialsIn(values);
    // If only the sign-in failed, a second try must not find the name taken.
    if (isNew && madeAccount.current !== body.username) {
      await unwrap(api.POST("/api/signup", { body: { ...body, name: values.text("name") } }));
      madeAccount.current = body.username;
    }
    await session.open(values);
    if (back && !(await unwrap(api.GET("/api/me"))).mustSetUpSecondFactor)
      return location.replace(back + location.hash);
    await queries.refetchQueries({ queryKey: ["me"] });
    if (path === "/app/signin") route("/app/", true);
  }

  const form = (
    <Form submit={isNew ? "Create account" : "Sign in"} onSubmit={submit}>
      {isNew && <Field label="Name" name="name" autocomplete="name" required />}
      <Credentials isNew={isNew} />
      {session.codeField}
    </Form>
  );
  const below = options?.password !== false && (
    <>
      {options?.signUp !== false && (
        <p class="soft">
          {isNew ? "Have an account? " : "New here? "}
          <button type="button" class="plain" onClick={() => setNew(!isNew)}>
            {isNew ? "Sign in instead" : "Sign up"}
          </button>
        </p>
      )}
      {options?.mail && !isNew && <a href="/app/reset">Forgot your password?</a>}
    </>
  );
  return (
    <Gate title={isNew ? "Create an account" : "Sign in"} below={below}>
      {back && <p class="soft">This link is private. Sign in, and it takes you on.</p>}
      {path === "/app/join" && <p class="soft">Sign in, and you can accept the invitation.</p>}
      <Notice />
      <Refusal />
      {!isNew && <ProviderButton next={next} />}
      {options?.password === false ? (
        <details>
          <summary>The first admin's password</summary>
          {form}
        </details>
      ) : (
        form
      )}
    </Gate>
  );
}

function Notice() {
  const notice = sessionNotice.useValue();
  return notice ? (
    <p class="notice" role="status">
      {notice}
    </p>
  ) : null;
}

/** Covers the page once its session has ended, so that what was typed there is kept, and unseen. */
export function SignInAgain({ username }: { username: string }) {
  const session = useSession();
  const cover = useRef<HTMLDialogElement>(null);
  const show = () => {
    if (!cover.current?.isConnected) return;
    cover.current.showModal();
    cover.current.querySelector<HTMLElement>("[type=password]")?.focus();
  };
  useLayoutEffect(show, []);
  async function submit(values: Values) {
    await session.open(values);
    sessionNotice.set("");
  }
  return (
    <dialog ref={cover} class="cover" aria-label="Sign in again" onClose={show}>
      <div class="gate stack loose">
        <div class="card stack">
          <h2>Sign in again</h2>
          <p class="soft">Your session has ended. The page is kept as you left it.</p>
          <Notice />
          <ProviderButton next="/app/" apart />
          <Form submit="Sign in" onSubmit={submit}>
            <Credentials username={username} />
            {session.codeField}
          </Form>
        </div>
        <p>
          <button type="button" class="plain" onClick={leave}>
            Leave the page
          </button>
        </p>
      </div>
    </dialog>
  );
}
