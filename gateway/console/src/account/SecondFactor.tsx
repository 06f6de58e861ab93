import { useState } from "preact/hooks";
import { encode } from "uqr";
import { api, type Schemas, unwrap } from "../api/client";
import { CurrentPassword } from "../settings/Account";
import { DialogButton } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Card } from "../ui/Page";
import { Snippet } from "../ui/Snippet";
import { store } from "../ui/store";
import type { Values } from "../ui/Values";
import { Gate } from "./Gate";
import { type Account, signOut } from "./session";

const ROUTE = "/api/me/second-factor";

/** Until their owner has put them away. */
export const recoveryCodes = store<string[] | null>(null);

const proofIn = (values: Values) => ({
  body: { currentPassword: values.text("currentPassword"), code: values.text("code") },
});

export function CodeField({ hint = "From your authenticator app, or a recovery code." }: { hint?: string }) {
  return <Field label="Code" name="code" autocomplete="one-time-code" hint={hint} required />;
}

/** Drawn here, so that the secret is in no address. */
function SecretCode({ uri }: { uri: string }) {
  const { data, size } = encode(uri, { border: 4 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      role="img"
      aria-label="QR code for the authenticator app"
      viewBox={`0 0 ${size} ${size}`}
      width="200"
      height="200"
      shape-rendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join("")} fill="#000" />
    </svg>
  );
}

function SetUp() {
  const [begun, setBegun] = useState<Schemas["SecondFactorSecret"]>();
  if (!begun)
    return (
      <Form
        key="begin"
        submit="Set it up"
        onSubmit={(values) => unwrap(api.POST(ROUTE, proofIn(values))).then(setBegun)}
      >
        <CurrentPassword />
      </Form>
    );
  return (
    <Form
      key="finish"
      submit="Turn it on"
      onSubmit={async (values) =>
        recoveryCodes.set((await unwrap(api.PUT(ROUTE, proofIn(values)))).recoveryCodes)
      }
    >
      <p>Scan this with an authenticator app, or type the secret into it.</p>
      <SecretCode uri={begun.uri} />
      <Snippet name="Secret" text={begun.secret} />
      <CodeField hint="The six digits that the app then shows." />
    </Form>
  );
}

export function SecondFactor({ me }: { me: Account }) {
  const [isAsked, setAsked] = useState(false);
  const action = me.secondFactor ? (
    <DialogButton
      opener="Turn off"
      title="Turn the second factor off?"
      submit="Turn off"
      danger
      onSubmit={(values) => unwrap(api.DELETE(ROUTE, proofIn(values)))}
    >
      <CurrentPassword />
      <CodeField />
    </DialogButton>
  ) : (
    !isAsked && (
      <button type="button" onClick={() => setAsked(true)}>
        Add one
      </button>
    )
  );
  return (
    <Card title="Second factor" actions={action}>
      <p class="soft">
        {me.secondFactor ? "Signing in takes" : "With one, signing in also takes"} a code from your phone.
      </p>
      {isAsked && !me.secondFactor && <SetUp />}
    </Card>
  );
}

export function MustSetUp() {
  return (
    <Gate
      title="Add a second factor"
      below={
        <button type="button" class="plain" onClick={signOut}>
          Sign out
        </button>
      }
    >
      <p>A password alone is not enough here. You need an authenticator app on your phone.</p>
      <SetUp />
    </Gate>
  );
}

export function RecoveryCodes({ codes }: { codes: string[] }) {
  return (
    <Gate title="Keep your recovery codes">
      <p>
        The second factor is on. If you lose your phone, each of these signs you in once. They are not shown
        again.
      </p>
      <Snippet name="Recovery codes" text={codes.join("\n")} />
      <button type="button" class="primary" onClick={() => recoveryCodes.set(null)}>
        I have kept them
      </button>
    </Gate>
  );
}
