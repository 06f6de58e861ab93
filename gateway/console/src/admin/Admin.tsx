import { api, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { AuditLog } from "../audit/AuditLog";
import { Page } from "../ui/Page";
import { pageAt } from "../ui/view";
import { AllTeams } from "./AllTeams";
import { Domains } from "./Domains";
import { Limits } from "./Limits";
import { Moderation } from "./Moderation";
import { Users } from "./Users";

const TABS = [
  { name: "users", label: "Users", Content: Users },
  { name: "teams", label: "Teams", Content: AllTeams },
  { name: "links", label: "All links", Content: Moderation },
  { name: "domains", label: "Domains", Content: Domains },
  { name: "limits", label: "Limits", Content: Limits },
  { name: "audit", label: "Audit log", Content: () => <AuditLog whole /> },
];

export function Admin({ tab }: { tab: string }) {
  const Content = TABS.find(({ name }) => name === tab)?.Content ?? Users;
  const running = useLoad(["version"], () => unwrap(api.GET("/api/admin/version"))).data;
  return (
    <Page title="Admin">
      <nav aria-label="Admin" class="tabs">
        {TABS.map(({ name, label }) => (
          <a key={name} href={pageAt(`admin/${name}`)} aria-current={name === tab ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <Content />
      {running && (
        <p class="soft">
          Tinyhop {running.version} (commit {running.commit})
        </p>
      )}
    </Page>
  );
}
