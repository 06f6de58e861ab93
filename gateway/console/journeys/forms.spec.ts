import { button, expect, inspect, signIn, submitDialog, test, unique } from "./support";

test("an edit leaves alone what someone else changed meanwhile", async ({ page, admin, user }) => {
  const account = `/api/admin/users/${user.username}`;
  await admin.call("PATCH", account, { role: "admin" });
  await signIn(page, admin, `/app/admin/users?q=${user.username}`);
  await button(page, "Edit").click();
  await admin.call("PATCH", account, { role: "user", disabled: true });
  await page.getByLabel("New password").fill("another password");
  await expect(page.getByRole("dialog")).toContainText("revokes all their API keys");
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await admin.call("GET", account)).toMatchObject({ role: "user", disabled: true });

  const host = `${unique()}.test`;
  await admin.call("PUT", `/api/admin/domains/${host}`, { rootRedirect: "https://example.com/root" });
  await page.getByRole("link", { name: "Domains" }).click();
  await button(page, "Add a domain").click();
  await page.getByLabel("Host", { exact: true }).fill(host);
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Host", { exact: true })).toHaveAccessibleDescription(/set up already/);
  await button(page, "Cancel").click();
  await expect(page.getByRole("row", { name: host })).toContainText("https://example.com/root");
  await submitDialog(
    page,
    button(page.getByRole("row", { name: host }), "Edit"),
    { "Not-found redirect": "https://example.com/lost" },
    "Save",
  );
  await expect(page.getByRole("row", { name: host })).toContainText(/root.*lost/);
  await inspect(page, "admin-domains");
});

test("a dialog keeps its text through a cut, the end of the session and another's edit", async ({
  page,
  admin,
  user,
}) => {
  const { code, domain } = await user.call("POST", "/api/links", {
    url: "https://example.com/",
    private: true,
    viewers: [admin.username],
    password: "open sesame",
  });
  await signIn(page, user, `/app/link?code=${code}&domain=${domain}`);
  await button(page, "Edit").click();
  const dialog = page.getByRole("dialog", { name: "Edit the link" });
  await dialog.getByLabel("Title").fill("Typed with care");
  await dialog.getByLabel("New password").fill("shut sesame");
  await dialog.getByLabel("Private").uncheck();
  await expect(dialog.getByLabel("Viewers", { exact: true })).toHaveCount(0);
  await page.context().setOffline(true);
  await button(dialog, "Save").click();
  await expect(dialog.getByRole("alert")).toContainText("cannot be reached");
  await page.context().setOffline(false);

  await page.context().clearCookies();
  const cover = page.getByRole("dialog", { name: "Sign in again" });
  await expect(cover.getByLabel("Password")).toBeFocused();
  await page.keyboard.press("Escape");
  await inspect(page, "sign-in-again");
  await cover.getByLabel("Password").fill(user.password);
  await page.keyboard.press("Enter");
  await expect(cover).toHaveCount(0);

  await user.call("PATCH", `/api/links/${code}`, { title: "Theirs", tags: ["kept"] });
  await button(dialog, "Save").click();
  await expect(dialog.getByLabel("Title")).toHaveAccessibleDescription(/changed to “Theirs”/);
  await button(dialog, "Save").click();
  await expect(dialog).toHaveCount(0);
  expect(await user.call("GET", `/api/links/${code}`)).toMatchObject({
    title: "Typed with care",
    tags: ["kept"],
    private: false,
    viewers: [],
  });
  const history = page.getByRole("region", { name: "History" });
  await expect(history).toContainText("Password changed");
  await expect(history).toContainText("Made public");
});

test("shortening a URL again says so, and offers a separate link", async ({ page, user }) => {
  await user.call("POST", "/api/links", {
    url: "https://example.com/",
    title: "First",
    tags: ["spring", "print"],
  });
  await signIn(page, user);
  await page.getByLabel("Long URL").fill("https://example.com/");
  await page.getByText("Options").click();
  await page.getByLabel("Title").fill("Second");
  await page.getByLabel("Tags").fill("print, s");
  await expect(page.locator("form datalist option")).toHaveAttribute("value", "print, spring");
  await button(page, "Shorten").click();
  await expect(page.getByText("You have had this link since")).toBeVisible();
  await inspect(page, "reused");
  await button(page, "Make a separate link").click();
  await expect(page.getByRole("listitem")).toHaveText([/Second.*print/, /First/]);
});

test("on a phone, each mistake is said in plain words at its field, in sight", async ({ page, user }) => {
  const { code } = await user.call("POST", "/api/links", {
    url: "https://example.com/taken",
    alias: unique(),
  });
  await page.setViewportSize({ width: 360, height: 640 });
  await signIn(page, user);
  async function expectFault(label, words) {
    await page.getByLabel("Long URL").press("Enter");
    const field = page.getByLabel(label, { exact: true });
    await expect(field).toBeFocused();
    await expect(field).toHaveAccessibleDescription(words);
    await expect(page.getByRole("alert")).toBeInViewport();
  }
  await expectFault("Long URL", "Long URL is needed.");
  await page.getByLabel("Long URL").fill("https://example.com/");
  await page.getByText("Options").click();
  await page.getByLabel("Expiry").pressSequentially("12");
  await page.getByText("Options").click();
  await expectFault("Expiry", /half typed/);
  await page.getByLabel("Expiry").fill("2999-01-01T00:00");
  await expectFault("Expiry", /^Expiry must be no later than \d+ \w+ \d{4}, \d\d:\d\d\. If empty/);
  await page.getByLabel("Expiry").fill("");
  await page.getByLabel("Visit limit").fill("0");
  await expectFault("Visit limit", /^Visit limit must be/);
  await page.getByLabel("Visit limit").fill("5");
  await page.getByLabel("Redirect").selectOption("301");
  await expectFault("Redirect", /or a visit limit.*for a day/);
  await page.getByLabel("Redirect").selectOption("302");
  await page.getByLabel("Alias").fill(code);
  await expectFault("Alias", /one of your own links. Edit that link/);
  await inspect(page, "mistake");
  await page.setViewportSize({ width: 360, height: 640 });
  await page.getByLabel("Alias").fill(unique());
  await page.keyboard.press("Enter");
  await expect(button(page, "Copy the new link")).toBeInViewport();
});

test("a password change that worked says so, though the sign-in after it is throttled", async ({
  page,
  request,
  admin,
  user,
}) => {
  await signIn(page, user, "/app/settings");
  const throttle = `/api/admin/throttles/sign-in-by-name?suffix=${user.username}`;
  await page.route("**/api/session", async (route) => {
    await admin.call("PUT", throttle, { rps: 0 });
    await route.continue();
  });
  await page.getByLabel("Current password").fill(user.password);
  await page.getByLabel("New password").fill("another password");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("Your password is changed.");
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveCount(0);
  await admin.call("DELETE", throttle);
  expect(
    (await request.post("/api/signin", { data: { ...user, password: "another password" } })).status(),
  ).toBe(200);
});
