import { readFile } from "node:fs/promises";
import { button, expect, inspect, signIn, test, unique } from "./support";

test("a dropped file is previewed, imported and exported", async ({ page, user }) => {
  const code = unique();
  await signIn(page, user, "/app/import");
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "links.csv"));
    return dropped;
  }, `Short link;Long URL;Created\nbit.ly/${code};https://example.com/;01/02/2024\nbit.ly/x;not a url;\n`);
  await page.getByText("Drop a file here").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("Day and month");

  await page.getByLabel("Date order").selectOption("dmy");
  await expect(page.getByRole("row").filter({ hasText: "url:" })).toContainText("3");
  await inspect(page, "import");
  expect((await user.call("GET", "/api/links")).items).toEqual([]);
  await button(page, "Import 1 link").click();
  await expect(page.getByText("The import is done")).toBeVisible();

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download CSV" }).click();
  expect(await readFile(await (await download).path(), "utf8")).toContain(
    `${code},https://example.com/,,,2024-02-01`,
  );
});
