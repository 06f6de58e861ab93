import { button, expect, signIn, submitDialog, test, unique } from "./support";

const open = (page, user, link) => signIn(page, user, `/app/link?code=${link.code}&domain=${link.domain}`);
const make = (user, fields) =>
  user.call("POST", "/api/links", { url: `https://example.com/${unique()}`, ...fields });
const leadsTo = async (request, { code }) =>
  (await request.head(`/${code}`, { maxRedirects: 0 })).headers().location;

test("a form offers no field that would have no effect", async ({ page, user }) => {
  const split = ["a", "b"].map((name) => ({ url: `https://example.com/${name}`, weight: 1 }));
  const link = await make(user, { split, password: "open sesame" });
  await open(page, user, link);
  await expect(page.getByText("Split among 2 destinations")).toBeVisible();
  await button(page, "Edit").click();
  await page.getByLabel("Remove the password").check();
  await page.getByLabel("Pass a visitor's query on").uncheck();
  for (const label of [/^Destination$/, /UTM/, /New password/, /parameters replace/])
    await expect(page.getByRole("dialog").getByLabel(label)).toHaveCount(0);
  await button(page, "Save").click();
  await expect
    .poll(() => user.call("GET", `/api/links/${link.code}`))
    .toMatchObject({ url: link.url, split, hasPassword: false, forwardQuery: false });
});

test("the UTM values that the form shows are those that a visit gets", async ({ page, user, request }) => {
  const link = await make(user, { url: "https://example.com/old?utm_source=mail&utm_medium=news" });
  await open(page, user, link);
  for (const [typed, source, expected] of [
    ["https://example.com/new", "mail", "https://example.com/new?utm_source=mail&utm_medium=news"],
    ["https://example.com/new?utm_source=poster", "poster", "https://example.com/new?utm_source=poster"],
  ]) {
    await button(page, "Edit").click();
    await page.getByLabel("Destination", { exact: true }).fill(typed);
    await expect(page.getByLabel("UTM source")).toBeVisible();
    await expect(page.getByLabel("UTM source")).toHaveValue(source);
    await button(page, "Save").click();
    await expect.poll(() => leadsTo(request, link)).toBe(expected);
    await expect(page.getByRole("link", { name: expected, exact: true })).toBeVisible();
  }
});

test("a visitor is tried by the rules in the form, and by whether the link is open", async ({
  page,
  user,
}) => {
  const rules = [{ url: "https://example.com/ios", when: { systems: ["iOS"] } }];
  const link = await make(user, { rules });
  await open(page, user, link);
  await button(page, "Rules").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByText("Try a visitor").click();
  await expect(dialog.getByLabel("Country")).toHaveCount(0);
  await dialog.getByLabel("System", { exact: true }).selectOption("iOS");
  await dialog.getByLabel("Leads to").fill("https://example.com/draft");
  await button(dialog, "Try").click();
  await expect(dialog.getByText("Rule 1 wins: https://example.com/draft")).toBeVisible();
  await dialog.getByLabel("Systems").fill("Android");
  await expect(page.getByText("Rule 1 wins")).toHaveCount(0);
  await button(dialog, "Cancel").click();
  expect((await user.call("GET", `/api/links/${link.code}`)).rules).toMatchObject(rules);

  await page.getByText("Try a visitor").click();
  await button(page, "Try").click();
  await expect(page.getByText("No rule holds")).toBeVisible();
  await button(page, "Turn off").click();
  await expect(page.getByText("No rule holds")).toHaveCount(0);
  await button(page, "Try").click();
  await expect(page.getByText("Turned off at that time")).toBeVisible();
});

test("a link is made on the one domain that is open", async ({ page, user, admin }) => {
  const host = `${unique()}.test`;
  await admin.call("PUT", `/api/admin/domains/${host}`, {});
  const team = await admin.call("POST", "/api/teams", { name: unique() });
  await admin.call("PUT", "/api/admin/domains/localhost", { teams: [team.id] });
  try {
    await signIn(page, user);
    await expect(page.getByLabel("Domain")).toBeAttached();
    await page.getByLabel("Long URL").fill("https://example.com/");
    await button(page, "Shorten").click();
    await expect.poll(async () => (await user.call("GET", "/api/links")).items).toHaveLength(1);
  } finally {
    await admin.call("PUT", "/api/admin/domains/localhost", { teams: null });
    await admin.call("DELETE", `/api/teams/${team.id}`);
  }
});

test("adding someone who is a member leaves their role", async ({ page, user, admin }) => {
  const { id } = await user.call("POST", "/api/teams", { name: unique() });
  await admin.call("PUT", `/api/teams/${id}/members/${admin.username}`, { role: "owner" });
  await signIn(page, admin, `/app/admin/teams?id=${id}`);
  await button(page, "Add someone").click();
  await page.getByLabel("Username").fill(user.username);
  await button(page, "Add").click();
  await expect(page.getByRole("alert")).toContainText("already, as owner");
  expect((await user.call("GET", `/api/teams/${id}`)).role).toBe("owner");
  await admin.call("DELETE", `/api/teams/${id}`);
});

test("a bulk edit says what it will do, does only that, and can be undone", async ({ page, user, admin }) => {
  const expiresAt = new Date(Date.now() + 9e9).toISOString();
  const lasting = await make(user, {
    neverExpires: true,
    private: true,
    viewers: [admin.username],
    tags: ["Print"],
  });
  const ending = await make(user, { expiresAt });
  const read = (link) => user.call("GET", `/api/links/${link.code}`);
  await signIn(page, user);
  await page.getByLabel("Select this page").check();
  await button(page, "Edit").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Expiry").selectOption("renew");
  await expect(dialog).toContainText("Renews 1 link. Leaves 1 as it is.");
  await dialog.getByLabel("Access").selectOption("public");
  await dialog.getByLabel("Tags to take off").fill("print");
  await expect(dialog).toContainText(
    "Makes public 1 link. Forgets the viewers of 1 link. Renews 1 link. Changes the tags of 1 link.",
  );
  await button(dialog, "Save").click();
  await expect(page.getByText("2 links changed.")).toBeVisible();
  expect(await read(lasting)).toMatchObject({ neverExpires: true, private: false, viewers: [], tags: [] });
  expect((await read(ending)).expiresAt).not.toBe(ending.expiresAt);

  await button(page, "Undo").click();
  await expect(button(page, "Undo")).toHaveCount(0);
  expect(await read(lasting)).toMatchObject({ private: true, viewers: [admin.username], tags: ["Print"] });
  expect((await read(ending)).expiresAt).toBe(ending.expiresAt);
});

test("a tick does not pass to the link that takes its code", async ({ page, user }) => {
  const alias = unique();
  await make(user, { alias });
  await signIn(page, user);
  await page.getByLabel("Select this page").check();
  await user.call("DELETE", `/api/links/${alias}`);
  await make(user, { alias, title: "The new one" });
  await page.reload();
  await expect(page.getByLabel(`Select localhost/${alias}`)).not.toBeChecked();
  await submitDialog(page, button(page, "Delete"), {}, "Delete");
  expect((await user.call("GET", `/api/links/${alias}`)).status).toBe("active");
});
