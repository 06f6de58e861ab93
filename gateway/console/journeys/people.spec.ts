import { createHmac } from "node:crypto";
import { readFile } from "node:fs/promises";
import { button, expect, inspect, signIn, test, typeCredentials, unique } from "./support";

function codeFor(secret) {
  const bits = [...secret]
    .map((letter) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(letter).toString(2).padStart(5, "0"))
    .join("");
  const step = Buffer.alloc(8);
  step.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 30_000)));
  const hash = createHmac("sha1", Buffer.from(bits.match(/.{8}/g).map((byte) => Number.parseInt(byte, 2))))
    .update(step)
    .digest();
  return String((hash.readUInt32BE(hash[19] & 15) & 0x7fffffff) % 1e6).padStart(6, "0");
}

test("a second factor is set up, and a recovery code signs in", async ({ page, user }) => {
  await signIn(page, user, "/app/settings");
  const card = page.getByRole("region", { name: "Second factor" });
  await button(card, "Add one").click();
  await card.getByLabel("Current password").fill(user.password);
  await button(card, "Set it up").click();
  const secret = await card.locator("pre").textContent();
  await card.getByLabel("Code", { exact: true }).fill("000000");
  await button(card, "Turn it on").click();
  await expect(card.getByRole("alert")).toContainText("Code is wrong");
  await inspect(page, "second-factor");
  await card.getByLabel("Code", { exact: true }).fill(codeFor(secret));
  await button(card, "Turn it on").click();
  const [recovery] = (await page.getByText(/^\w{4}-\w{4}-/).textContent()).split("\n");
  await button(page, "I have kept them").click();

  await button(page, "Sign out").click();
  await typeCredentials(page, user);
  await expect(page.getByLabel("Code")).toBeFocused();
  await page.keyboard.type(`${recovery}\n`);
  await expect(button(card, "Turn off")).toBeVisible();
});

test("a visitor reports a link from its preview, and an admin blocks it there", async ({
  page,
  user,
  admin,
  request,
}) => {
  const link = await user.call("POST", "/api/links", { url: `https://example.com/${unique()}` });
  await page.goto(`${link.shortUrl}+`);
  await page.getByRole("link", { name: "Report this link" }).click();
  await page.getByLabel("What is wrong").fill("It asks for my password");
  await button(page, "Send the report").click();
  await expect(page.getByText("Thank you")).toBeVisible();
  await inspect(page, "report");

  await signIn(page, admin, "/app/admin/links");
  const row = page.getByRole("region", { name: "Reported" }).getByRole("row", { name: link.url });
  await button(row, "Block the link").click();
  await expect
    .poll(async () => (await request.head(`/${link.code}`, { maxRedirects: 0 })).status())
    .toBe(410);
  await button(row, "Dismiss").click();
  await expect(row).toHaveCount(0);
});

test("an admin sees what a leaver has, hands it over, and finds that in the log", async ({
  page,
  user,
  admin,
}) => {
  const link = await user.call("POST", "/api/links", { url: "https://example.com/kept" });
  await user.call("POST", "/api/keys", { name: "Nightly", scope: "write" });
  await signIn(page, admin, `/app/admin/users?q=${user.username}`);
  await button(page, "Delete").click();
  await expect(page.getByRole("list", { name: "What they have" })).toContainText(
    /Links: 1.*Keys: Nightly.*Sessions: 1/,
  );
  await inspect(page, "leaving");
  await page.getByLabel("Hand the links over to").selectOption("Another account");
  await page.getByLabel("Their username").fill(admin.username);
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(() => admin.call("GET", `/api/links/${link.code}`)).toPass();

  await page.getByRole("link", { name: "Audit log" }).click();
  await page.getByText("Filter").click();
  await page.getByLabel("What", { exact: true }).selectOption("Account deleted");
  await page.getByLabel("To what").fill(user.username);
  await page.keyboard.press("Tab");
  await expect(page.getByRole("row")).toHaveCount(2);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  expect((await readFile(await (await download).path(), "utf8")).trim().split("\n")).toHaveLength(2);
});
