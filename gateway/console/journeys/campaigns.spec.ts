import { button, expect, inspect, signIn, submitDialog, test, unique } from "./support";

const open = (page, user, link) =>
  signIn(page, user, `/app/link?code=${encodeURIComponent(link.code)}&domain=${link.domain}`);

test("one link serves both app stores, and a visitor can be tried", async ({ page, user, request }) => {
  const link = await user.call("POST", "/api/links", {
    url: "https://example.com/web",
    alias: `${unique()}/app`,
  });
  await open(page, user, link);
  await button(page, "Rules").click();
  await button(page, "App Store and Google Play").click();
  const rule = (n) => page.getByRole("group", { name: `Rule ${n}` });
  await rule(1).getByLabel("Leads to").fill("https://apps.example/ios");
  await rule(2).getByLabel("Leads to").fill("https://play.example/android");
  await rule(2).getByLabel("Add a condition").selectOption("Networks");
  await rule(2).getByLabel("Networks").fill("the office");
  await button(page, "Save").click();
  await expect(rule(2).getByRole("alert")).toContainText("Networks");
  await inspect(page, "rules-editor");
  await rule(2).getByLabel("Networks").fill("");
  await button(rule(2), "Move up").click();
  await button(page, "Save").click();
  await expect(page.getByRole("cell", { name: "1. Systems Android" })).toBeVisible();

  await page.getByText("Try a visitor").click();
  await page.getByLabel("System", { exact: true }).selectOption("iOS");
  await button(page, "Try").click();
  await expect(page.getByText("Rule 2 wins: https://apps.example/ios")).toBeVisible();
  const reply = await request.get(`/${link.code}`, {
    maxRedirects: 0,
    headers: { "User-Agent": "Mozilla/5.0 (iPhone)" },
  });
  expect(reply.headers().location).toBe("https://apps.example/ios");

  await button(page, "Split").click();
  await page
    .getByRole("group", { name: "Destination 2" })
    .getByLabel("Leads to")
    .fill("https://example.com/b");
  await button(page, "Save").click();
  await expect(page.getByRole("cell", { name: "50% of the others" })).toHaveCount(2);
  await inspect(page, "link-with-rules");
});

test("a link gets UTM values, is renamed, turned off, deleted and brought back", async ({ page, user }) => {
  const alias = unique();
  await signIn(page, user);
  await page.getByLabel("Long URL").fill("https://example.com/sale?a=1#top");
  await page.getByText("Options").click();
  await page.getByLabel("Never expires").check();
  await page.getByText("Campaign (UTM)").click();
  await page.getByLabel("UTM source").fill("spring mail");
  await inspect(page, "shorten-with-options");
  await button(page, "Shorten").click();
  await page.getByRole("link", { name: "Details" }).click();
  await expect(page.getByText("Never expires")).toBeVisible();
  await expect(
    page.getByRole("link", { name: "https://example.com/sale?a=1&utm_source=spring%20mail#top" }),
  ).toBeVisible();

  await submitDialog(page, button(page, "Edit"), { Alias: alias }, "Save");
  await page.reload();
  await expect(page.getByRole("heading", { name: alias })).toBeVisible();
  await expect(page.getByText("Also answers at")).toBeVisible();
  await button(page, "Turn off").click();
  await expect(button(page, "Turn on")).toBeVisible();

  await submitDialog(page, button(page, "Delete"), {}, "Delete");
  await button(page, "Undo").click();
  await page.getByLabel("Select this page").check();
  await submitDialog(page, button(page, "Delete"), {}, "Delete");
  await page.getByLabel("Status").selectOption("Deleted");
  await page.getByRole("button", { name: "Restore" }).click();
  await expect(page.getByText("No link matches")).toBeVisible();
  expect((await user.call("GET", `/api/links/${alias}`)).status).toBe("disabled");
});

test("links are sorted, renewed and edited together, and their tags merged", async ({ page, user }) => {
  const expiresAt = new Date(Date.now() + 9e8).toISOString();
  for (const title of ["Pear", "Apple", "Fig"])
    await user.call("POST", "/api/links", {
      url: `https://example.com/${title}`,
      title,
      tags: [title],
      expiresAt,
    });
  await signIn(page, user);
  await page.getByLabel("Order").selectOption("Title, A to Z");
  await page.reload();
  await expect(page.locator(".links .about b")).toHaveText(["Apple", "Fig", "Pear"]);
  await expect(page.getByText("3 links will expire within 30 days")).toBeVisible();
  await inspect(page, "expiring");
  await submitDialog(page, button(page, "Renew all"), {}, "Renew");
  await expect(page.getByText("will expire")).toHaveCount(0);

  await page.getByLabel("Select this page").check();
  await button(page, "Edit").click();
  await page.getByRole("dialog").getByLabel("State").selectOption("Turn off");
  await button(page, "Save").click();
  await expect(page.locator(".links").getByText("Turned off")).toHaveCount(3);

  await page.getByRole("link", { name: "Manage tags" }).click();
  await submitDialog(
    page,
    button(page.getByRole("row", { name: "Fig" }), "Rename"),
    { Name: "Pear" },
    "Rename",
  );
  await expect(page.getByRole("row", { name: "Pear 2" })).toBeVisible();
  await inspect(page, "tags");
});

test("a QR code is styled, and colours too close to scan are refused", async ({ page, user }) => {
  await open(page, user, await user.call("POST", "/api/links", { url: "https://example.com/print" }));
  await page.getByText("Style the QR code").click();
  await page.getByLabel("Colour").fill("#eeeeee");
  await expect(page.getByRole("alert")).toContainText("much darker");
  await page.getByLabel("Colour").fill("#123456");
  await page.reload();
  await expect(page.locator('img[src*="color=123456"]')).toBeVisible();
  await inspect(page, "qr-style");
});

test("an admin gives a domain a port, any letter case and a file", async ({ page, admin, request }) => {
  const host = `${unique()}.example`;
  await signIn(page, admin, "/app/admin/domains");
  await button(page, "Add a domain").click();
  await page.getByLabel("Host", { exact: true }).fill(`${host}:8443`);
  await page.getByLabel("Ignore letter case").check();
  await button(page, "Add").click();
  const row = page.getByRole("row", { name: host });
  await expect(row).toContainText("Any case");
  await button(row, "Files").click();
  const choose = (name) =>
    page
      .getByLabel(name, { exact: true })
      .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("User-agent: *") });
  await choose("robots.txt");
  await choose("logo");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("PNG or a JPEG");
  await inspect(page, "domain-files");
  expect(await (await request.get("/robots.txt", { headers: { Host: host } })).text()).toBe("User-agent: *");
});
