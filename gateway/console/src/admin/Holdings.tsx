import { api, type Schemas, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { count } from "../ui/format";
import { Await } from "../ui/States";

const namesOf = (things: Schemas["Held"][]) =>
  things.map(({ name, teamName }) => (teamName ? `${name} (${teamName})` : name)).join(", ") || "none";

/** All that a person has, and what their leaving does not end by itself. */
export function Holdings({ username }: { username: string }) {
  const held = useLoad(
    ["holdings", username],
    () => unwrap(api.GET("/api/admin/users/{username}/holdings", { params: { path: { username } } })),
    { every: false },
  );
  return (
    <Await of={held}>
      {({ links, teams, keys, webhooks, shares, sessions }) => {
        const ownerless = teams.filter((team) => team.onlyOwner);
        const teamKeys = keys.filter((key) => key.teamName);
        const lines = {
          Links: count(links),
          Teams: teams.map(({ name, role }) => `${name} (${role})`).join(", ") || "none",
          Keys: namesOf(keys),
          Webhooks: namesOf(webhooks),
          "Shared pages": namesOf(shares),
          Sessions: count(sessions),
        };
        return (
          <>
            <ul aria-label="What they have">
              {Object.entries(lines).map(([name, text]) => (
                <li key={name}>
                  <b>{name}:</b> {text}
                </li>
              ))}
            </ul>
            {ownerless.length > 0 && (
              <p class="notice bad">
                They are the only owner of {namesOf(ownerless)}. Under Teams, give each another first.
              </p>
            )}
            {teamKeys.length > 0 && (
              <p class="notice">
                A team's key goes on until one of its owners revokes it: {namesOf(teamKeys)}.
              </p>
            )}
          </>
        );
      }}
    </Await>
  );
}
