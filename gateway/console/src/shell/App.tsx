import { QueryClientProvider } from "@tanstack/preact-query";
import { useEffect, useState } from "preact/hooks";
import { LocationProvider, useLocation } from "preact-iso/router";
import { ConfirmAddress, ResetPassword } from "../account/MailPages";
import { MustSetUp, RecoveryCodes, recoveryCodes } from "../account/SecondFactor";
import { SignIn, SignInAgain } from "../account/SignIn";
import { lastAccount, whoIsSignedIn } from "../account/session";
import { queries, useLoad } from "../api/queries";
import { SharedPage } from "../stats/SharedPage";
import { Join } from "../teams/Join";
import { Await } from "../ui/States";
import { keepFocus } from "./focus";
import { SignedIn } from "./SignedIn";

/** Some pages hold a secret after the #, and a browser loads no page when only that changes. */
function useFragment() {
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => addEventListener("hashchange", () => setFragment(location.hash)), []);
  return fragment;
}

export function App() {
  const fragment = useFragment();
  useEffect(keepFocus, []);
  return (
    <QueryClientProvider client={queries}>
      <LocationProvider scope="/app">
        {location.pathname === "/app/shared" ? <SharedPage key={fragment} /> : <Session key={fragment} />}
      </LocationProvider>
    </QueryClientProvider>
  );
}

function Session() {
  const { path } = useLocation();
  const me = useLoad(["me"], whoIsSignedIn);
  const shown = lastAccount.useValue();
  const codes = recoveryCodes.useValue();
  if (me.data === undefined)
    return (
      <main class="gate stack">
        <Await of={me}>{() => null}</Await>
      </main>
    );
  if (me.data && codes) return <RecoveryCodes codes={codes} />;
  if (me.data?.mustSetUpSecondFactor && path !== "/app/signin") return <MustSetUp />;
  if (path === "/app/join") return <Join me={me.data} />;
  if (path === "/app/reset") return <ResetPassword />;
  if (path === "/app/confirm") return <ConfirmAddress />;
  if (!shown || path === "/app/signin") return <SignIn />;
  return (
    <>
      <SignedIn key={shown.id} me={shown} />
      {me.data === null && <SignInAgain username={shown.username} />}
    </>
  );
}
