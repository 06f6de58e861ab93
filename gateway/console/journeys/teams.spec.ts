import { button, expect, inspect, MARKUP, signIn, submitDialog, test, unique } from "./support";

const tab = (page, name) =>
  page.getByRole("navigation", { name: "Main" }).getByRole("link", { name, exact: true });

test("a team is made, joined by a link, and kept in the address", async ({ page, user, browser }) => {
  const own = await user.call("POST", "/api/links", { url: "https://example.com/own" });
  await signIn(page, user, "/app/team");
  await inspect(page, "no-teams");
  await submitDialog(page, button(page, "New team"), { Name: MARKUP }, "Create");
  await button(page, "Invite").click();
  await page.getByLabel("Role", { exact: true }).selectOption("Viewer");
  await button(page.getByRole("dialog"), "Invite").click();
  const invitation = await page.locator("pre").textContent();
  await inspect(page, "team");

  await tab(page, "Links").click();
  await expect(page.getByText("No links yet")).toBeVisible();
  await page.getByLabel("Long URL").fill("https://example.com/shared");
  await page.keyboard.press("Enter");
  await expect(page.getByAltText("QR code")).toHaveJSProperty("complete", true);
  await expect(page.getByAltText("QR code")).not.toHaveJSProperty("naturalWidth", 0);
  await page.reload();
  const list = page.getByRole("region", { name: "Your links" });
  await expect(list).toContainText("example.com/shared");
  await page.getByLabel("Whose links").selectOption("My links");
  await expect(list).toContainText(own.code);
  await expect(list).not.toContainText("example.com/shared");
  await page.goBack();
  await expect(list).toContainText("example.com/shared");

  const guest = await browser.newPage();
  await guest.goto(invitation);
  await guest.getByLabel("Name", { exact: true }).fill("A colleague");
  await guest.getByLabel("Username").fill(unique());
  await guest.getByLabel("Password").fill("choose-your-own");
  await button(guest, "Create account and join").click();
  await expect(guest.getByRole("region", { name: "Your links" })).toContainText("example.com/shared");
  await expect(guest.getByLabel("Long URL")).toHaveCount(0);

  await tab(page, "Team").click();
  await expect(page.getByRole("region", { name: "Audit log" })).toContainText("Member added");
  await submitDialog(page, button(page, "Remove"), {}, "Remove");
  await expect(guest.getByText("You are not in this team")).toBeVisible();
  await guest.goto(invitation);
  await expect(guest.getByRole("alert")).toContainText("has been used");
  await guest.close();
});

test("links are handed over: ticked ones, a deleted team's, and a deleted account's", async ({
  page,
  user,
  admin,
}) => {
  const team = await user.call("POST", "/api/teams", { name: "Press" });
  const link = await user.call("POST", "/api/links", { url: "https://example.com/press" });
  await signIn(page, user);
  await page.getByLabel("Select this page").check();
  await submitDialog(page, button(page, "Move"), {}, "Move");
  await expect(page.getByText("No links yet")).toBeVisible();

  await page.goto(`/app/team?team=${team.id}`);
  await button(page, "Delete").click();
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(page.getByRole("alert")).toContainText("still has links");
  await page.getByLabel("Hand the links over to").selectOption("My links");
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(page.getByText("You are in no team")).toBeVisible();
  await button(page, "Sign out").click();

  const heirs = await admin.call("POST", "/api/teams", { name: unique() });
  await signIn(page, admin, `/app/admin/users?q=${user.username}`);
  await button(page, "Delete").click();
  await page.getByLabel("Hand the links over to").selectOption(heirs.id);
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(page.getByText("Nobody matches")).toBeVisible();
  const inherited = async () => (await admin.call("GET", `/api/links?team=${heirs.id}`)).items;
  await expect.poll(inherited).toMatchObject([{ id: link.id }]);
  for (const name of ["teams", "audit"]) {
    await page.goto(`/app/admin/${name}`);
    await expect(page.getByRole("table")).toBeVisible();
    await inspect(page, `admin-${name}`);
  }
});

test("what a removed member set up is paused, and an owner resumes it", async ({
  page,
  request,
  user,
  admin,
}) => {
  const team = await admin.call("POST", "/api/teams", { name: unique() });
  const at = `?team=${team.id}`;
  await admin.call("PUT", `/api/teams/${team.id}/members/${user.username}`, { role: "editor" });
  await user.call("POST", `/api/webhooks${at}`, { url: "http://localhost/hook", events: ["link.broken"] });
  const { token } = await user.call("POST", `/api/shares${at}`, { tag: "print", domain: "localhost" });
  const shared = async () => (await request.get(`/api/shared/${token}`)).status();

  await signIn(page, admin, `/app/team${at}`);
  await submitDialog(page, button(page, "Remove"), {}, "Remove");
  expect(await shared()).toBe(404);
  await page.goto(`/app/${at}`);
  await inspect(page, "paused-notices");
  await page.getByRole("link", { name: "Show paused webhooks" }).click();
  await expect(page.getByText("its maker is no longer in the team")).toBeVisible();
  await inspect(page, "paused-webhook");
  await submitDialog(page, button(page, "Resume"), {}, "Resume");
  await expect(page.getByRole("cell", { name: admin.username })).toBeVisible();

  await page.goBack();
  await page.getByRole("link", { name: "Show paused shared pages" }).click();
  await page.reload();
  await expect(page.getByText("The tag print on localhost")).toBeVisible();
  await submitDialog(page, button(page, "Resume"), {}, "Resume");
  expect(await shared()).toBe(200);
});
