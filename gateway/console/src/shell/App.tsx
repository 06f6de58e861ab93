import { useEffect } from "preact/hooks";
import { LocationProvider, useLocation } from "preact-iso/router";
import { SignIn } from "../account/SignIn";
import { Admin } from "../admin/Admin";
import { ApiError, api, type Schemas, SIGNED_OUT, unwrap } from "../api/client";
import { LinkPage } from "../links/LinkPage";
import { Links } from "../links/Links";
import { Settings } from "../settings/Settings";
import { Overview } from "../stats/Overview";
import { Transfer } from "../transfer/Transfer";
import { useAction, useLoad } from "../ui/loading";
import { Page } from "../ui/Page";
import { Await, Empty, Outcome } from "../ui/States";
import { Brand } from "./Brand";

type Account = Schemas["Account"];

export function App() {
  return (
    <LocationProvider scope="/app">
      <Session />
    </LocationProvider>
  );
}

async function whoIsSignedIn(): Promise<Account | null> {
  const reply = api.GET("/api/me");
  const status = await reply.then(
    ({ response }) => response.status,
    () => 0,
  );
  return status === 401 ? null : unwrap(reply);
}

function Session() {
  const { path } = useLocation();
  const me = useLoad(whoIsSignedIn);
  useEffect(() => {
    addEventListener(SIGNED_OUT, me.reload);
    return () => removeEventListener(SIGNED_OUT, me.reload);
  }, [me.reload]);
  if (me.data === undefined)
    return (
      <main class="gate stack">
        <Await of={me}>{() => null}</Await>
      </main>
    );
  if (me.data === null || path === "/app/signin") return <SignIn onSignedIn={me.reload} />;
  return <SignedIn me={me.data} onChange={me.reload} />;
}

function SignedIn({ me, onChange }: { me: Account; onChange(): void }) {
  const { path, query } = useLocation();
  const action = useAction();
  const [, , section = "", tab = ""] = path.split("/");
  const sections = {
    "": "Links",
    overview: "Overview",
    import: "Import",
    settings: "Settings",
    ...(me.role === "admin" && { admin: "Admin" }),
  };
  const signOut = () =>
    unwrap(api.POST("/api/signout")).then(onChange, (error) => {
      if (!(error instanceof ApiError && error.status === 401)) throw error;
    });

  function content() {
    if (section === "") return <Links />;
    if (section === "link")
      return (
        <LinkPage
          key={`${query.domain}/${query.code}`}
          name={{ code: query.code ?? "", domain: query.domain ?? "" }}
        />
      );
    if (section === "overview") return <Overview />;
    if (section === "import") return <Transfer />;
    if (section === "settings") return <Settings me={me} onChange={onChange} />;
    if (section === "admin" && me.role === "admin") return <Admin tab={tab || "users"} />;
    return (
      <Page title="Not found">
        <Empty title="There is no such page">
          <a href="/app/">Go to your links</a>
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
                href={`/app/${name}`}
                aria-current={name === (section === "link" ? "" : section) ? "page" : undefined}
              >
                {label}
              </a>
            ))}
          </nav>
          <span class="soft clip who">{me.name}</span>
          <button type="button" onClick={() => action.run(signOut)}>
            Sign out
          </button>
        </div>
      </header>
      <main class="stack loose">
        <Outcome {...action} />
        {content()}
      </main>
    </>
  );
}
