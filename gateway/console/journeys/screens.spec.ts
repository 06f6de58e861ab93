import { periodBefore } from "../src/stats/range";
import { expect, inspect, signIn, test, unique, visit } from "./support";

test.use({ hasTouch: true });

test("the demo's charts answer a tap, and compare with the period before", async ({ page }) => {
  await signIn(page, { username: process.env.CONSOLE_DEMO, password: process.env.CONSOLE_DEMO_PASSWORD });
  await expect(page.getByRole("img", { name: /in the last 14 days/ })).toHaveCount(6);
  await expect(page.getByText("2 rules")).toBeVisible();
  await inspect(page, "demo-links");
  await page.getByRole("link", { name: "Overview" }).click();
  await expect(page.getByText(/% from [\d,]+ in the period before/)).toBeVisible();
  await page.getByRole("slider").tap({ position: { x: 2, y: 100 } });
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuenow", "0");
  await expect(page.getByRole("region", { name: "Countries" }).getByRole("listitem")).toHaveCount(6);
  await expect(page.getByText(/\d\d visitors/).first()).toBeVisible();
  await expect(page.getByRole("region", { name: "Campaigns" })).toContainText("spring");
  await inspect(page, "demo-overview");
});

test("a part of a week is compared with the same part of the week before", () => {
  const counted = { from: "2030-01-08T00:00:00Z", to: "2030-01-14T09:15:00Z", series: Array(7) };
  expect(periodBefore(counted, { from: "", tz: "UTC", interval: "day" })).toMatchObject({
    from: "2030-01-01T00:00:00.000Z",
    to: "2030-01-07T09:15:00.000Z",
  });
});

test("long names fit every screen", async ({ page, request, admin, user }) => {
  const long = (length) => unique().padEnd(length, "W");
  await user.call("PATCH", "/api/me", { name: long(200) });
  await admin.call("PATCH", `/api/admin/users/${user.username}`, { role: "admin" });
  const { code, domain } = await user.call("POST", "/api/links", {
    url: `https://example.com/${long(900)}`,
    alias: long(100),
    title: long(500),
    tags: [long(100), long(100)],
  });
  await visit(request, user, code, 1);
  await signIn(page, user);
  for (const [name, path] of Object.entries({
    list: "",
    link: `link?code=${code}&domain=${domain}`,
    overview: "overview",
    users: `admin/users?q=${user.username}`,
    "all-links": `admin/links?owner=${user.username}`,
  })) {
    await page.goto(`/app/${path}`);
    await expect(page.getByRole("main").getByText(/WWWW/).filter({ visible: true }).first()).toBeVisible();
    await inspect(page, `long-${name}`);
  }
});
