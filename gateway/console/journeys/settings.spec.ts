import { execSync } from "node:child_process";
import { button, expect, inspect, MARKUP, signIn, submitDialog, test, unique } from "./support";

test("settings change the password, and make a key whose recipes work", async ({ page, request, user }) => {
  await signIn(page, user, "/app/settings");
  await page.getByLabel("Current password").fill(user.password);
  await page.getByLabel("New password").fill("another password");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Changed.")).toBeVisible();
  await button(page, "Save").click();
  await expect(page.getByText("Saved.")).toBeVisible();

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
    await field.press("Enter");
    await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
  };
  await signIn(page, admin, "/app/admin");
  await submitDialog(
    page,
    button(page, "New user"),
    { Username: name, Name: MARKUP, Password: "a first password" },
    "Create",
  );
  await enter(page.getByLabel("Find by username"), name);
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
  for (const [region, limit, knob, path, expected] of [
    ["Throttles", "create", "Tokens a second", "throttles", { rps: 7 }],
    ["Byte budgets", "writes", "Bytes", "budgets", { bytes: 7 }],
  ]) {
    const card = page.getByRole("region", { name: region });
    await enter(card.getByLabel("For"), user.username);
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
