import { execSync } from "node:child_process";
import { button, expect, inspect, MARKUP, signIn, submitDialog, test, unique } from "./support";

test("settings change the password, and make a key whose recipes work", async ({ page, request, user }) => {
  await signIn(page, user, "/app/settings");
  await page.getByLabel("Current password").fill(user.password);
  await page.getByLabel("New password").fill("another password");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Changed.")).toBeVisible();

  await submitDialog(page, button(page, "New key"), { Name: MARKUP }, "Create");
  await expect(page.locator("pre")).toHaveCount(3);
  const [, curl, shareX] = await page.locator("pre").allTextContents();
  const { shortUrl } = JSON.parse(execSync(`${curl} -sS`).toString());
  const uploader = JSON.parse(shareX);
  const again = await request.post(uploader.RequestURL, {
    headers: uploader.Headers,
    data: JSON.parse(uploader.Data.replace("{input}", "https://example.com/")),
  });
  expect((await again.json()).shortUrl).toBe(shortUrl);
  await inspect(page, "settings");
  await submitDialog(page, button(page, "Revoke"), {}, "Revoke");
  await expect(page.getByText("A key lets")).toBeVisible();

  const bookmarklet = await page.getByRole("link", { name: "Shorten with Tinyhop" }).getAttribute("href");
  const opened = page.context().waitForEvent("page");
  await page.evaluate(bookmarklet.replace("javascript:", ""));
  await expect((await opened).getByLabel("Long URL")).toHaveValue(page.url());
});

test("an admin manages users, links, domains and limits", async ({ page, admin, user }) => {
  const { code } = await user.call("POST", "/api/links", { url: "https://example.com/spam" });
  const name = unique();
  const enter = async (field, text) => {
    await field.fill(text);
    await expect(page).toHaveURL(new RegExp(text));
    await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
  };
  await signIn(page, admin, "/app/admin");
  await submitDialog(
    page,
    button(page, "New user"),
    { Username: name, Name: MARKUP, Password: "a first password" },
    "Create",
  );
  await enter(page.getByLabel("Find a user"), name.slice(1, -1));
  await expect(page.getByRole("row")).toHaveCount(2);
  await button(page, "Edit").click();
  await page.getByLabel("Disabled").check();
  await inspect(page, "admin-dialog");
  await button(page, "Save").click();
  await expect(page.getByRole("cell", { name: `${name} Disabled` })).toBeVisible();

  await page.getByRole("link", { name: "All links" }).click();
  await enter(page.getByLabel("Exact code"), code);
  await button(page.getByRole("row", { name: code }), "Block").click();
  await expect.poll(async () => (await user.call("GET", `/api/links/${code}`)).status).toBe("blocked");

  await page.getByRole("link", { name: "Domains" }).click();
  await submitDialog(page, button(page, "Add a domain"), { Host: `${name}.test` }, "Add");
  await expect(page.getByRole("row", { name })).toBeVisible();

  await page.getByRole("link", { name: "Limits" }).click();
  await enter(page.getByLabel("Limits for"), user.username);
  await expect(page.getByRole("row", { name: /^sign-up/ })).toHaveCount(0);
  for (const [region, limit, knob, path, expected] of [
    ["Throttles", "create", "Rate a second", "throttles", { rps: 7 }],
    ["Byte budgets", "writes", "Bytes", "budgets", { bytes: 7 }],
  ]) {
    const card = page.getByRole("region", { name: region });

    await submitDialog(
      page,
      button(card.getByRole("row", { name: new RegExp(`^${limit} `) }), "Edit"),
      { [knob]: "7" },
      "Save",
    );
    expect(await admin.call("GET", `/api/admin/${path}/${limit}?suffix=${user.username}`)).toMatchObject(
      expected,
    );
  }
  await inspect(page, "admin-limits");
});

test("limits show what is in force, list who has their own, and warn of a lock-out", async ({
  page,
  admin,
  user,
}) => {
  await admin.call("PUT", `/api/admin/throttles/create?suffix=${user.username}`, { rps: 0.0003, window: 5 });
  await signIn(page, admin, "/app/admin/limits?for=nobody-at-all");
  await expect(page.getByRole("alert")).toContainText("neither an account's username nor an IP address");
  const overrides = page.getByRole("region", { name: "Set for one user" });
  await expect(overrides.getByRole("row", { name: user.username })).toContainText("Rate a second: 0.0003");
  await overrides.getByRole("link", { name: user.username }).click();
  await expect(page.getByRole("row", { name: /^create / })).toContainText("1 every 5 seconds (0.2 a second)");
  await button(page.getByRole("row", { name: /^sign-in-by-name/ }), "Edit").click();
  await page.getByLabel("Rate a second").fill("0");
  await expect(page.getByRole("dialog")).toContainText("locks people out");
  await button(page, "Cancel").click();
  await button(overrides.getByRole("row", { name: user.username }), "Reset").click();
  await expect(overrides.getByRole("row", { name: user.username })).toHaveCount(0);
});

test("an admin filters everyone's links, and a lifted host opens those that have no other reason", async ({
  page,
  admin,
  user,
}) => {
  const host = `${unique()}.example`;
  await user.call(
    "POST",
    "/api/links/bulk",
    [host, `www.${host}`, `a.${host}`, "example.com"].map((at) => ({ url: `https://${at}/` })),
  );
  const blocked = async () => (await user.call("GET", "/api/links?status=blocked")).items.length;
  await signIn(page, admin, `/app/admin/links?owner=${user.username}`);
  const rows = page.getByRole("region", { name: "Everyone's links" }).locator("tbody tr");
  await expect(rows).toHaveCount(4);
  await submitDialog(page, button(page, "Block a host"), { Host: host }, "Block");
  await expect(rows.getByText(`It leads to ${host}, which is blocked`)).toHaveCount(3);
  await admin.call("PUT", `/api/admin/blocked-hosts/a.${host}`);

  await page.getByLabel("Status").selectOption("blocked");
  await page.getByLabel("Destination host").fill(`www.${host}`);
  await expect(rows).toHaveCount(1);
  await page.getByLabel("Select this page").check();
  await inspect(page, "admin-links");
  await submitDialog(page, button(page, "Block these"), {}, "Block");
  await expect(rows).toContainText("An admin has blocked it");

  const hosts = page.getByRole("region", { name: "Blocked hosts" }).getByRole("row");
  const named = hosts.filter({ has: page.getByRole("link", { name: host, exact: true }) });
  await submitDialog(page, button(named, "Unblock"), {}, "Unblock");
  expect(await blocked()).toBe(2);
  await page.getByLabel("Select this page").check();
  await submitDialog(page, button(page, "Unblock these"), {}, "Unblock");
  expect(await blocked()).toBe(1);
  await button(page, "Sign out").click();

  const [link] = (await user.call("GET", "/api/links?status=blocked")).items;
  await signIn(page, user, `/app/link?code=${link.code}`);
  await expect(page.getByText("Edit it to lead elsewhere")).toBeVisible();
  await inspect(page, "blocked-link");
  await submitDialog(page, button(page, "Edit"), { Destination: "https://example.com/mended" }, "Save");
  expect(await blocked()).toBe(0);
});

test("an account's links move with its delete, and not with a refused one", async ({
  page,
  request,
  user,
  admin,
}) => {
  const team = await admin.call("POST", "/api/teams", { name: unique() });
  await admin.call("PUT", `/api/teams/${team.id}/members/${user.username}`, { role: "editor" });
  await user.call("POST", "/api/links", { url: "https://example.com/kept" });
  const arrived = async () => (await admin.call("GET", `/api/links?team=${team.id}`)).items.length;
  await signIn(page, user, "/app/settings");
  await button(page, "Delete my account").click();
  const password = page.getByRole("dialog").getByLabel("Current password");
  await page.getByLabel("Hand the links over to").selectOption(team.id);
  await password.fill("not my password");
  await password.press("Enter");
  await expect(password).toHaveAccessibleDescription("That is not this account's password.");
  expect(await arrived()).toBe(0);
  await password.fill(user.password);
  await password.press("Enter");
  await expect(page.getByText("Your account is deleted.")).toBeVisible();
  await expect.poll(arrived).toBe(1);
  expect((await request.post("/api/signin", { data: user })).status()).toBe(401);
});
