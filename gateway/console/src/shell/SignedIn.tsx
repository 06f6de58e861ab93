import { useLocation } from "preact-iso/router";
import { type Account, sessionNotice, signOut } from "../account/session";
import { Admin } from "../admin/Admin";
import { useFeatures } from "../api/features";
import { useAction } from "../api/queries";
import { Directory } from "../directory/Directory";
import { LinkPage } from "../links/LinkPage";
import { Links } from "../links/Links";
import { TagsPage } from "../links/TagsPage";
import { Settings } from "../settings/Settings";
import { Overview } from "../stats/Overview";
import { Switcher } from "../teams/Switcher";
import { useSeat } from "../teams/seat";
import { TeamPage } from "../teams/TeamPage";
import { Teams } from "../teams/Teams";
import { Transfer } from "../transfer/Transfer";
import { OpenDialog } from "../ui/Dialog";
import { Page } from "../ui/Page";
import { Await, Empty, Outcome } from "../ui/States";
import { pageAt } from "../ui/view";
import { Webhooks } from "../webhooks/Webhooks";
import { Brand } from "./Brand";
import { useScrollMemory } from "./scrolling";

const PARENTS: Record<string, string> = { link: "", tags: "", import: "settings", webhooks: "settings" };
const SETTINGS = { settings: "Account", import: "Import and export", webhooks: "Webhooks" };

export function SignedIn({ me }: { me: Account }) {
  const { path, query } = useLocation();
  const action = useAction();
  const notice = sessionNotice.useValue();
  const seat = useSeat();
  useScrollMemory();
  const [, , section = "", tab = ""] = path.split("/");
  const sections = {
    "": "Links",
    ...(useFeatures().staffDomains?.length && { directory: "Directory" }),
    overview: "Overview",

    team: seat.id ? "Team" : "Teams",
    settings: "Settings",
    ...(me.role === "admin" && { admin: "Admin" }),
  };

  function content() {
    if (seat.id && !seat.team)
      return (
        <Await of={seat.teams}>
          {() => (
            <Page title="Not your team">
              <Empty title="You are not in this team">
                Ask one of its owners to invite you, or{" "}
                <a href={pageAt("", { team: undefined })}>go to your own links</a>.
              </Empty>
            </Page>
          )}
        </Await>
      );
    if (section === "team") return seat.team ? <TeamPage team={seat.team} /> : <Teams />;
    if (section === "") return <Links />;
    if (section === "link")
      return (
        <LinkPage
          key={`${query.domain}/${query.code}`}
          name={{ code: query.code ?? "", domain: query.domain ?? "" }}
        />
      );
    if (section === "webhooks") return <Webhooks />;
    if (section === "directory") return <Directory />;
    if (section === "tags") return <TagsPage />;
    if (section === "overview") return <Overview />;
    if (section === "import") return <Transfer />;
    if (section === "settings") return <Settings me={me} />;
    if (section === "admin" && me.role === "admin") return <Admin tab={tab || "users"} />;
    return (
      <Page title="Not found">
        <Empty title="There is no such page">
          <a href={pageAt("")}>Go to your links</a>
        </Empty>
      </Page>
    );
  }

  return (
    <>
      <header>
        <div class="bar">
          <Brand />
          <nav aria-label="Main" class="tabs">
            {Object.entries(sections).map(([name, label]) => (
              <a
                key={name}
                href={pageAt(name)}
                aria-current={name === (PARENTS[section] ?? section) ? "page" : undefined}
              >
                {label}
              </a>
            ))}
          </nav>
          <Switcher />
          <span class="soft clip who">{me.name}</span>
          <button type="button" onClick={() => action.run(signOut)}>
            Sign out
          </button>
        </div>
      </header>
      <main class="stack loose" key={seat.id}>
        <Outcome {...action} />
        {notice && (
          <p class="notice row spread" role="status">
            {notice}
            <button type="button" onClick={() => sessionNotice.set("")}>
              Dismiss
            </button>
          </p>
        )}
        {section in SETTINGS && (
          <nav aria-label="Settings" class="tabs">
            {Object.entries(SETTINGS).map(([name, label]) => (
              <a key={name} href={pageAt(name)} aria-current={name === section ? "page" : undefined}>
                {label}
              </a>
            ))}
          </nav>
        )}
        {content()}
      </main>
      <OpenDialog />
    </>
  );
}
