import { addressOf, api, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { useView } from "../ui/view";

export const useSignInOptions = () =>
  useLoad(["sign-in-options"], () => unwrap(api.GET("/api/signin-options")), { every: 60_000 });

const REFUSALS: Record<string, string> = {
  "not-set-up": "Single sign-on is not set up here.",
  "bad-next": "That sign-in link leads to another site, so it was not followed.",
  "provider-down": "The sign-in provider cannot be reached. Try again shortly.",
  stale: "That sign-in was used already, took too long, or began in another browser. Try again.",
  denied: "The sign-in provider did not let you in.",
  "bad-answer":
    "The sign-in provider's answer could not be trusted. Try again, and tell an admin if it lasts.",
  "not-in-group": "You are not in the group that may use Tinyhop. Ask an admin.",
  "groups-left-out":
    "You are in more groups than the sign-in provider passes on, so yours cannot be checked. Tell an admin.",
  "not-invited": "You have no account here yet. Ask an admin for an invitation, and open its link first.",
  disabled: "Your account is disabled. Ask an admin.",
  "name-taken":
    "An account here has your username or mail address. If it is yours, sign in with its password and connect it in Settings.",
  "connected-elsewhere": "That person at the sign-in provider is connected to another account here.",
  busy: "Tinyhop cannot sign you in just now. Try again shortly.",
};

export function Refusal() {
  const cause = useView().choice("refused", REFUSALS);
  return cause ? (
    <p class="notice bad" role="alert">
      {REFUSALS[cause]}
    </p>
  ) : null;
}

/** `apart` opens another tab, so that this one keeps what was typed in it. */
export function ProviderButton({ next, apart }: { next: string; apart?: boolean }) {
  const provider = useSignInOptions().data?.singleSignOn;
  if (!provider) return null;
  return (
    <a
      class="button primary"
      href={addressOf("/api/oidc/login", { next })}
      target={apart ? "_blank" : undefined}
    >
      Sign in with {provider}
    </a>
  );
}
