import { useSignInOptions } from "../account/Provider";
import { SecondFactor } from "../account/SecondFactor";
import type { Account } from "../account/session";
import { AuditLog } from "../audit/AuditLog";
import { handOver, RecipientField } from "../teams/handover";
import { useSeat } from "../teams/seat";
import { DialogButton } from "../ui/Dialog";
import { Page } from "../ui/Page";
import { pageAt } from "../ui/view";
import { DeleteAccount, Name, Password } from "./Account";
import { ClickLog } from "./ClickLog";
import { Keys } from "./Keys";
import { Bookmarklet } from "./Recipes";
import { MailAddress, SingleSignOn } from "./WaysIn";

export function Settings({ me }: { me: Account }) {
  const { id: team, teams } = useSeat();
  const options = useSignInOptions().data;
  const handover = !!teams.data?.some(({ role }) => role !== "viewer") && (
    <DialogButton opener="Hand over" title="Hand over all your links" submit="Hand over" onSubmit={handOver}>
      <RecipientField />
    </DialogButton>
  );
  return (
    <Page title="Settings">
      <Name me={me} />
      {me.hasPassword && <Password me={me} />}
      {me.hasPassword && <SecondFactor me={me} />}
      {options?.mail && me.hasPassword && <MailAddress me={me} />}
      {options?.singleSignOn && <SingleSignOn me={me} provider={options.singleSignOn} />}
      {team ? (
        <p class="soft">
          Your own API keys and click log are under{" "}
          <a href={pageAt("settings", { team: undefined })}>My links</a>, and the team's are on{" "}
          <a href={pageAt("team")}>its page</a>.
        </p>
      ) : (
        <>
          <Keys />
          <Bookmarklet />
          <ClickLog />
          <AuditLog />
          <DeleteAccount me={me}>{handover}</DeleteAccount>
        </>
      )}
    </Page>
  );
}
