import { api, nullOn, type Schemas, shownAccount, unwrap } from "../api/client";
import { queries } from "../api/queries";
import { resetStores, store } from "../ui/store";

export type Account = Schemas["Account"];

/** Who was last signed in here. Their page stays, covered, while they sign in again. */
export const lastAccount = store<Account | null>(null);
/** What the shell says above the page, about the session. */
export const sessionNotice = store("");

/** Drops all that this tab holds of an account. */
function forgetAccount() {
  resetStores();
  queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== "me" });
}

export async function whoIsSignedIn(): Promise<Account | null> {
  const me = await unwrap(api.GET("/api/me")).catch(nullOn(401));
  if (!me) return null;
  if (me.id !== shownAccount.get()) {
    const before = lastAccount.get();
    forgetAccount();
    shownAccount.set(me.id);
    if (before)
      sessionNotice.set(`You are now signed in as ${me.username}, no longer as ${before.username}.`);
  }
  lastAccount.set(me);
  return me;
}

/** For a session that this tab has ended on purpose. */
export function leave() {
  queries.cancelQueries();
  queries.setQueryData(["me"], null);
  forgetAccount();
}

export async function signOut() {
  await unwrap(api.POST("/api/signout")).catch(nullOn(401));
  leave();
}

export const isAdmin = () => lastAccount.get()?.role === "admin";
