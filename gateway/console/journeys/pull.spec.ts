import { button, expect, inspect, signIn, test } from "./support";

test("an admin brings everyone's links from Kutt", async ({ page, admin }) => {
  await signIn(page, admin, "/app/import");
  await page.getByRole("radio", { name: "Kutt" }).check();
  await page.reload();
  await page.getByLabel("Its address").fill(process.env.CONSOLE_KUTT);
  await page.getByLabel("API key").fill("mistyped");
  await button(page, "Connect and preview").click();
  await expect(page.getByRole("alert")).toContainText("refused the key");

  await page.getByLabel("API key").fill(process.env.CONSOLE_KUTT_KEY);
  await button(page, "Connect and preview").click();
  await button(page.getByRole("group", { name: /kutt.example is not set up/ }), "localhost").click();
  await expect(button(page, "Import 120 links")).toBeVisible();
  await page.getByLabel("Give each link to its owner").check();
  await expect(page.getByRole("columnheader", { name: "Owner" })).toBeVisible();
  await inspect(page, "pull");
  await button(page, "Import 120 links").click();
  await expect(page.getByText("The import is done")).toBeVisible();
  expect(
    await page.evaluate(() => JSON.stringify([sessionStorage, localStorage, location.href])),
  ).not.toContain(process.env.CONSOLE_KUTT_KEY);
});
