import { createServer } from "node:http";
import { button, expect, inspect, signIn, test, visit } from "./support";

test("a campaign is compared, mapped and shown to someone with no account", async ({
  page,
  user,
  request,
  browser,
}) => {
  const poster = await user.call("POST", "/api/links", {
    url: "https://example.com/a?utm_source=poster",
    tags: ["spring"],
    title: "Poster",
  });
  await user.call("POST", "/api/links", { url: "https://example.com/b", tags: ["spring"], title: "Flyer" });
  await visit(request, user, poster.code, 3);
  // This stack knows no countries, so the map is given one.
  await page.route("**/api/stats?*", async (route) => {
    const stats = await (await route.fetch()).json();
    await route.fulfill({ json: { ...stats, countries: [{ name: "FR", clicks: stats.clicks }] } });
  });
  await signIn(page, user, "/app/tags");
  await page.getByRole("link", { name: "Statistics of spring" }).click();
  await expect(page.getByText("1 visitor, each counted once a day.")).toBeVisible();
  await expect(page.getByRole("row", { name: /Flyer/ })).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "poster" })).toContainText("3");
  await expect(page.locator(".map .clicked")).toHaveText("France: 3 clicks");
  await button(page, "Share these figures").click();
  const address = await page.getByText(/\/app\/shared\?.*#/).innerText();
  await inspect(page, "campaign");

  const client = await (await browser.newContext()).newPage();
  await client.goto(address);
  await client.getByLabel("Range").selectOption("Last 7 days");
  await client.reload();
  await expect(client.getByRole("heading", { name: "The tag spring" })).toBeVisible();
  await expect(client.getByLabel("Range")).toHaveValue("week");
  await inspect(client, "shared");

  await button(page, "Revoke").click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(button(page, "Revoke")).toHaveCount(0);
  await client.reload();
  await expect(client.getByText("not shared, or no longer")).toBeVisible();
});

test("a webhook is added, tested and retried", async ({ page, user }) => {
  let status = 500;
  const receiver = createServer((_, reply) => reply.writeHead(status).end());
  await new Promise((listening) => receiver.listen(0, "127.0.0.9", () => listening(null)));
  try {
    await signIn(page, user, "/app/webhooks");
    await button(page, "Add a webhook").click();
    await page.getByLabel("Address").fill("http://127.0.0.1/hook");
    await button(page, "Add").click();
    await expect(page.getByText("Tick at least one event.")).toBeVisible();
    await page.getByLabel("A link is made").check();
    await button(page, "Add").click();
    await expect(page.getByText(/not a public address/)).toBeVisible();
    await page.getByLabel("Address").fill(`http://127.0.0.9:${receiver.address().port}/hook`);
    await button(page, "Add").click();
    await expect(page.getByText(/whsec_/)).toBeVisible();

    await page.getByRole("link", { name: "Deliveries" }).click();
    await button(page, "Send a test").click();
    await expect(page.getByText("The reply was 500")).toBeVisible({ timeout: 20_000 });
    await inspect(page, "webhooks");
    status = 204;
    await button(page, "Retry all").click();
    await page.reload();
    await expect(page.getByText("delivered")).toBeVisible({ timeout: 40_000 });
  } finally {
    receiver.closeAllConnections();
    receiver.close();
  }
});
