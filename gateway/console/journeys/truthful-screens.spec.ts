import { button, expect, signIn, submitDialog, test, unique, visit } from "./support";

const make = (user, fields = {}) =>
  user.call("POST", "/api/links", { url: `https://example.com/${unique()}`, ...fields });
const pageOf = ({ code, domain }) => `/app/link?code=${code}&domain=${domain}`;

test("a share keeps its maker's range and zone, follows the #, and empties when it is revoked", async ({
  page,
  user,
  request,
}) => {
  const [link, other] = [await make(user), await make(user)];
  await visit(request, user, link.code, 2);
  await signIn(page, user, `${pageOf(link)}&range=week&tz=Asia/Tokyo`);
  await expect(page.getByText("At least 1 visitor")).toBeVisible();
  await expect(page.getByText("imported")).toHaveCount(0);
  await button(page, "Share these figures").click();
  const address = await page.getByText(/\/app\/shared/).textContent();

  await page.goto(address);
  await expect(page.getByLabel("Range")).toHaveValue("week");
  await expect(page.getByLabel("Time zone")).toHaveValue("Asia/Tokyo");
  const second = await user.call("POST", "/api/shares", { code: other.code });
  await page.goto(address.replace(/#.*/, `#${second.token}`));
  await expect(page.getByRole("heading", { level: 1 })).toContainText(other.code);
  await expect(page.getByText("by people")).toBeVisible();
  await user.call("DELETE", `/api/shares/${second.id}`);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(new RegExp(`by people|${other.code}`));
});

test("another reset's address in the same tab starts afresh", async ({ page }) => {
  await page.goto("/app/reset#spent");
  await page.getByLabel("New password").fill("a new password");
  await button(page, "Set password").click();
  await expect(page.getByRole("alert")).toBeVisible();
  await page.goto("/app/reset#another");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a deleted webhook's secret goes with it", async ({ page, user }) => {
  await signIn(page, user, "/app/settings");
  await page.getByRole("link", { name: "Webhooks" }).click();
  await button(page, "Add a webhook").click();
  await page.getByLabel("Address").fill("http://localhost/hook");
  await page.getByLabel("A destination keeps failing").check();
  await button(page, "Add").click();
  await expect(page.getByText("whsec_")).toBeVisible();
  await submitDialog(page, button(page, "Delete"), {}, "Delete");
  await expect(page.getByText("whsec_")).toHaveCount(0);
  await expect(page.getByRole("region", { name: "Your webhooks" })).toBeFocused();
});

test("a closed budget promises nothing", async ({ page, user, admin }) => {
  await admin.call("PUT", `/api/admin/budgets/writes?suffix=${user.username}`, { bytes: 0 });
  await signIn(page, user);
  await page.getByLabel("Long URL").fill("https://example.com/");
  await button(page, "Shorten").click();
  await expect(page.getByRole("alert")).toHaveText("An admin has turned this off for now.");
});

test("the keyboard never loses its place, and Undo is in sight", async ({ page, user }) => {
  await user.call(
    "POST",
    "/api/links/bulk",
    Array.from({ length: 24 }, (_, n) => ({ url: `https://example.com/${n}` })),
  );
  await signIn(page, user);
  await expect(page.getByLabel("Long URL")).toBeFocused();
  await page.keyboard.type("https://example.com/typed\n");
  await expect(page.getByRole("link", { name: "Details" })).toBeVisible();
  await expect(page.getByLabel("Long URL")).toBeFocused();

  await page.getByRole("listitem").last().getByRole("checkbox").press("Space");
  await button(page, "Edit").press("Enter");
  await page.keyboard.press("Escape");
  await expect(button(page, "Edit")).toBeFocused();
  await submitDialog(page, button(page, "Delete"), {}, "Delete");
  await expect(button(page, "Undo")).toBeFocused();
  for (const top of [0, 900]) {
    await page.evaluate((top) => scrollTo(0, top), top);
    await expect(button(page, "Undo")).toBeInViewport();
  }
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await user.call("GET", "/api/links")).items).toHaveLength(25);
  await expect(page.getByRole("main")).toBeFocused();
});

test("a newcomer sees only what works, and can change their name", async ({ page, user, request }) => {
  const link = await make(user);
  await visit(request, user, link.code, 1);
  await signIn(page, user, pageOf(link));
  await expect(page.getByRole("navigation").getByRole("link")).toHaveText([
    "Links",
    "Overview",
    "Teams",
    "Settings",
  ]);
  await expect(page.getByRole("region", { name: "Devices" })).toBeVisible();
  await expect(page.getByText("not set up")).toHaveCount(0);
  await page.getByRole("link", { name: "Settings" }).click();
  await submitDialog(page, button(page, "Change name"), { Name: "Ada" }, "Save");
  await expect(page.getByRole("banner")).toContainText("Ada");
  await expect(page.getByText("S3")).toHaveCount(0);
  expect((await user.call("GET", "/api/me")).name).toBe("Ada");
});

test("a QR code's colours are kept for the next link", async ({ page, user }) => {
  await signIn(page, user, `${pageOf(await make(user))}&color=123456`);
  await expect(page.locator('img[src*="color=123456"]')).toBeVisible();
  await page.goto(pageOf(await make(user)));
  await page.getByText("Style the QR code").click();
  await expect(page.getByLabel("Colour")).toHaveValue("#123456");
  await expect(page.locator('img[src*="color=123456"]')).toBeVisible();
});
