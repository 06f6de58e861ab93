import { readFile } from "node:fs/promises";
import { button, expect, inspect, MARKUP, signIn, submitDialog, test, unique, visit } from "./support";

test("an admin brands a domain with a preview, and creates a code that visitors miss", async ({
  page,
  admin,
  baseURL,
}) => {
  const host = `${unique()}.test`;
  const there = `http://${host}:${new URL(baseURL).port}`;
  await admin.call("PUT", `/api/admin/domains/${host}`, {});
  await signIn(page, admin, "/app/admin/domains");
  const row = page.getByRole("row", { name: host });
  await button(row, "Brand").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill(MARKUP);
  await dialog.getByLabel("Colour").fill("yellow");
  await dialog.getByLabel("Imprint").fill("example.com/impressum");
  await expect(dialog.getByText("must be six hex digits")).toBeVisible();
  await dialog.getByLabel("Colour").fill("#ffcc00");
  await dialog.getByLabel("Language").selectOption("German");
  const preview = page.frameLocator("iframe");
  await expect(preview.getByRole("heading")).toHaveText("Nicht gefunden");
  await expect(preview.getByText(MARKUP)).toBeVisible();
  await page.screenshot({ path: "test-results/screens/brand-form.png" });
  await button(dialog, "Save").click();
  await expect(dialog).toHaveCount(0);
  await button(row, "Edit").click();
  await dialog.getByText("Generated codes").click();
  await dialog.getByLabel("Length of codes").fill("5");
  await dialog.getByLabel("Recorded of a click").selectOption("totals");
  await button(dialog, "Save").click();
  await expect(dialog).toHaveCount(0);
  expect(
    (await admin.call("GET", "/api/admin/domains")).items.find((domain) => domain.host === host),
  ).toMatchObject({
    brand: { name: MARKUP, color: "#ffcc00" },
    language: "de",
    codeLength: 5,
    tracking: "totals",
  });

  await page.goto(`${there}/sprng`);
  await expect(page.getByRole("link", { name: "Imprint" })).toHaveAttribute(
    "href",
    "https://example.com/impressum",
  );
  await inspect(page, "branded");
  await page.goto(`${there}/app/signin`);
  await expect(page).toHaveTitle(`Sign in · ${MARKUP}`);
  await expect(page.getByText("Tinyhop")).toHaveCount(0);
  await inspect(page, "branded-sign-in");

  await fetch(`${baseURL}/misprint-${host}`, { headers: { "User-Agent": "curl/8.5.0" } });
  await fetch(`${baseURL}/misprint-${host}`, { headers: { "User-Agent": "curl/8.5.0" } });
  await page.goto("/app/admin/domains");
  await page
    .getByRole("row", { name: `misprint-${host}` })
    .getByRole("link", { name: "Create it" })
    .click({ timeout: 40_000 });
  await expect(page.getByLabel("Alias")).toHaveValue(`misprint-${host}`);
  await expect(page.getByText("A short code can be guessed")).toBeVisible();
  await admin.call("DELETE", `/api/admin/domains/${host}`);
});

test("a link gets a note and a card, gives its figures and QR code as files, and has its clicks erased", async ({
  page,
  user,
  request,
}) => {
  const { code } = await user.call("POST", "/api/links", { url: "https://example.com/a", tags: ["spring"] });
  await visit(request, user, code, 2);
  const downloaded = async (control) => {
    const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
    return readFile(await file.path(), "latin1");
  };
  await signIn(page, user, "/app/tags");
  await button(page, "QR codes").click();
  expect(await downloaded(button(page, "Download"))).toContain(`${code}.svg`);
  await page.goto("/app/");
  await page.getByRole("checkbox", { name: code }).check();
  await button(page, "QR codes").click();
  await page.getByLabel("Format").selectOption("png");
  expect(await downloaded(button(page, "Download"))).toContain(`${code}.png`);

  await page.goto(`/app/link?code=${code}&domain=localhost`);
  await button(page, "Edit").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Note").fill("Printed\nin March");
  await dialog.getByText("Card for chats").click();
  await dialog.getByLabel("Description").fill("Soup");
  await button(dialog, "Save").click();
  await expect(dialog.getByText("Headline is needed")).toBeVisible();
  await dialog.getByLabel("Headline").fill("Lunch");
  await button(dialog, "Save").click();
  await expect(dialog).toHaveCount(0);
  expect(await user.call("GET", `/api/links/${code}`)).toMatchObject({
    note: "Printed\nin March",
    card: { title: "Lunch", description: "Soup" },
  });

  await page.getByLabel("Bars").selectOption("By week");
  await page.reload();
  await expect(page.getByRole("slider", { name: "Clicks by week" })).toBeVisible();
  expect(await downloaded(page.getByRole("link", { name: "CSV of referrers" }))).toContain(
    "referrers,direct,2",
  );
  await inspect(page, "noted");

  await submitDialog(page, button(page, "Erase clicks"), {}, "Erase");
  await expect(page.getByText("0 clicks in all")).toBeVisible();
  expect((await user.call("GET", `/api/clicks?code=${code}`)).items).toEqual([]);
});
