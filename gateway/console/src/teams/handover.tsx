import { useState } from "preact/hooks";
import { lastAccount } from "../account/session";
import type { LinkName, Schemas } from "../api/client";
import { api, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { Field } from "../ui/Field";
import type { Values } from "../ui/Values";
import type { Team } from "./seat";
import { useSeat } from "./seat";

const POLL_MILLIS = 500;
const SELF = "me";
const SOMEONE = "someone";

/** Resolves once the links have moved. They go on moving if the page is closed. */
async function untilDone(started: Promise<{ id: string }>) {
  const { id } = await started;
  const params = { path: { id }, query: { team: "" } };
  while ((await unwrap(api.GET("/api/transfers/{id}", { params }))).state === "running")
    await new Promise((wake) => setTimeout(wake, POLL_MILLIS));
}

export function recipientIn(values: Values): Schemas["Recipient"] | undefined {
  const to = values.text("to");
  if (to === SELF) return { username: lastAccount.get()?.username };
  if (to === SOMEONE) return { username: values.text("heir").trim() };
  return to ? { team: to } : undefined;
}

/** Moves these links, or else all, if the form names a recipient. */
export async function handOver(values: Values, links?: LinkName[]) {
  const to = recipientIn(values);
  const codes = links?.map(({ domain, code }) => `${location.protocol}//${domain}/${code}`);
  if (to)
    await untilDone(unwrap(api.POST("/api/transfers", { body: codes ? { to, codes } : { to, all: true } })));
}

export async function handOverAccount(username: string, values: Values) {
  const to = recipientIn(values);
  if (to)
    await untilDone(
      unwrap(
        api.POST("/api/admin/users/{username}/transfers", { params: { path: { username } }, body: { to } }),
      ),
    );
}

const named = (teams: Team[]) => Object.fromEntries(teams.map(({ id, name }) => [id, `The team ${name}`]));

/** Where the signed-in person may move the links that are shown. */
export function useRecipients(): Record<string, string> {
  const { id, teams, mayManage } = useSeat();
  const open = teams.data?.filter((team) => team.id !== id && team.role !== "viewer") ?? [];
  return mayManage ? { ...named(open), ...(id && { [SELF]: "My links" }) } : {};
}

const KEPT = "They keep their addresses, totals, statistics and history.";

/** `otherwise` is the choice to move nothing. */
export function RecipientField({ otherwise }: { otherwise?: string }) {
  const recipients = useRecipients();
  if (Object.keys(recipients).length === 0)
    return <p class="soft">To keep the links working, join a team and hand them over, or ask an admin to.</p>;
  return (
    <Field
      label="Hand the links over to"
      name="to"
      choices={{ ...(otherwise && { "": otherwise }), ...recipients }}
      hint={KEPT}
    />
  );
}

export const useAllTeams = () =>
  useLoad(["all-teams"], () => unwrap(api.GET("/api/admin/teams", { params: { query: { limit: 1000 } } })))
    .data?.items;

export function AnyRecipientField({ otherwise }: { otherwise?: string }) {
  const teams = useAllTeams() ?? [];
  const [to, setTo] = useState(otherwise ? "" : SOMEONE);
  const choices = { ...(otherwise && { "": otherwise }), [SOMEONE]: "Another account", ...named(teams) };
  return (
    <>
      <Field label="Hand the links over to" name="to" choices={choices} hint={KEPT} onChange={setTo} />
      {to === SOMEONE && <Field label="Their username" name="heir" required />}
    </>
  );
}
