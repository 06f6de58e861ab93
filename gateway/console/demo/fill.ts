// Fills a running stack through its API. Usage: node fill.ts ADDRESS

const address = process.argv[2] ?? "http://localhost:8080";
const account = {
  name: "Demo",
  username: `demo-${crypto.randomUUID().slice(0, 6)}`,
  password: crypto.randomUUID().slice(0, 18),
};

const LINKS = [
  { alias: "board", title: "Board papers", url: "https://files.example.com/board/papers", private: true },
  {
    alias: "beta",
    title: "Beta invitation",
    url: "https://app.example.com/join?cohort=7",
    maxClicks: 500,
    tags: ["product"],
  },
  { alias: "press", title: "Press kit", url: "https://example.com/about/press-kit.zip", tags: ["launch"] },
  {
    alias: "jobs",
    title: "Open roles",
    url: "https://example.com/careers?team=engineering",
    tags: ["hiring"],
  },
  {
    alias: "lunch",
    title: "Lunch menu",
    url: "https://cafe.example.org/menus/this-week.pdf",
    tags: ["print"],
  },
  {
    alias: "launch",
    title: "Launch announcement",
    url: "https://blog.example.com/posts/introducing-our-new-app",
    tags: ["launch", "social"],
  },
];
const REFERRERS = [
  "",
  "",
  "",
  "https://news.example/",
  "https://news.example/",
  "https://social.example/",
  "https://mail.example/",
];
const PHONE =
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1";
const DESKTOP =
  "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36";
const AGENTS = [
  PHONE,
  PHONE,
  PHONE,
  DESKTOP,
  DESKTOP,
  DESKTOP,
  "Mozilla/5.0 (X11; Linux x86_64; rv:143.0) Gecko/20100101 Firefox/143.0",
];
const PREVIEW = "Slackbot-LinkExpanding 1.0";

const anyOf = (items: string[]) => items[Math.floor(Math.random() * items.length)] ?? "";

function post(route: string, body: object, token = "") {
  return fetch(address + route, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
}

async function bodyOf(reply: Response) {
  const body = await reply.json();
  if (!reply.ok) throw new Error(body.detail);
  return body;
}

async function fill() {
  await bodyOf(await post("/api/signup", account));
  const { token } = await bodyOf(await post("/api/signin", account));
  for (const [rank, link] of LINKS.entries()) {
    const first = await post("/api/links", link, token);
    // An earlier demo has the alias.
    const { code } = await bodyOf(
      first.status === 409 ? await post("/api/links", { ...link, alias: null }, token) : first,
    );
    // A link with a limit turns previews away.
    const agents = link.maxClicks ? AGENTS : [...AGENTS, PREVIEW];
    for (let visit = 0; visit < 23 * rank ** 2; visit++) {
      const headers = { "User-Agent": anyOf(agents), Referer: anyOf(REFERRERS) };
      await (await fetch(`${address}/${code}`, { headers, redirect: "manual" })).arrayBuffer();
    }
  }
  console.log(
    `Open ${address}/app/ and sign in as ${account.username} with the password ${account.password}`,
  );
}

fill().catch((error: Error) => {
  console.error(`The demo could not fill ${address}: ${error.message}`);
  process.exitCode = 1;
});
