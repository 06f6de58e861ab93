import { mkdir, readFile, utimes, writeFile } from "node:fs/promises";
import { button, expect, inspect, signIn, test, unique } from "./support";

async function downloaded(page, name) {
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name }).click();
  return readFile(await (await download).path(), "utf8");
}

const choose = (page, name, buffer) =>
  page.locator("[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer });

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
  await button(page.getByRole("group", { name: /Day and month/ }), "Day first").click();
  await button(page.getByRole("group", { name: /bit.ly is not set up/ }), "localhost").click();
  await expect(page.getByRole("row").filter({ hasText: "Destination:" })).toContainText("not a url");
  await inspect(page, "import");
  expect((await user.call("GET", "/api/links")).items).toEqual([]);
  await button(page, "Import 1 link").click();
  await expect(page.getByText("The import is done")).toBeVisible();

  // Midnight in India, and a mark that tells Excel the encoding.
  expect(await downloaded(page, "Download CSV")).toMatch(
    new RegExp(`^\uFEFF.*${code},https://example.com/,,,2024-01-31T18:30`, "s"),
  );
  expect(await downloaded(page, "Download the rejected rows")).toMatch(/^\uFEFF.*not a url/s);
});

test("an import outlives a cut, a visit to another page and a reload, and its options do not", async ({
  page,
  user,
}) => {
  const rows = "url,title\nhttps://example.com/1,Café\n";
  await signIn(page, user, "/app/import");
  await page.context().setOffline(true);
  await choose(page, "old.csv", Buffer.from(rows, "latin1"));
  const card = page.getByRole("region", { name: "Import", exact: true });
  await expect(card.getByRole("alert")).toContainText("cannot be reached");
  await page.context().setOffline(false);
  await button(card, "Try again").click();
  await expect(card.getByRole("alert")).toContainText("under “Encoding”");
  await page.getByLabel("Encoding").selectOption("windows-1252");
  await button(page, "Import 1 link").click();
  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("link", { name: "Import and export" }).click();
  await expect(page.getByText("The import is done")).toBeVisible();

  await choose(page, "new.csv", Buffer.from(rows.replace("/1", "/2")));
  await button(page, "Import 1 link").click();
  await expect(page.getByText("The import is done")).toBeVisible();
  expect((await user.call("GET", "/api/links")).items.map((link) => link.title)).toEqual(["Café", "Café"]);
  await page.reload();
  await expect(page.getByText("The import is done")).toBeVisible();
  await page.getByRole("link", { name: "old.csv" }).last().click();
  await expect(card.getByRole("alert")).toContainText("Encoding");
});

test("columns are mapped, a wrong choice can be undone, and the sheet comes back", async ({ page, user }) => {
  const code = unique();
  await signIn(page, user, "/app/import");
  await choose(
    page,
    "ours.csv",
    Buffer.from(`Our link,Goes to,Until\nlocalhost.test/${code},https://example.com/a/page,2040-05-06\n`),
  );
  await expect(page.getByRole("row", { name: /^Goes to/ })).toContainText("https://example.com/a/page");
  await inspect(page, "import-questions");
  await button(page.getByRole("group", { name: /Our link/ }), "Short link").click();
  await button(page.getByRole("group", { name: /not set up/ }), "localhost").click();
  await page.getByLabel("Meaning of Goes to").selectOption("title");
  await expect(page.getByRole("group", { name: /No column seems/ })).toBeVisible();
  await page.getByLabel("Meaning of Goes to").selectOption("url");
  await expect(button(page, "Import 1 link")).toBeVisible();
  await page.getByLabel("Meaning of Until").selectOption("expiresAt");
  await expect(page.getByRole("cell", { name: "6 May 2040" })).toBeVisible();
  await page.getByLabel("Make every link private").check();
  await expect(page.getByRole("columnheader", { name: "Private" })).toBeVisible();
  await button(page, "Import 1 link").click();

  expect(await downloaded(page, "Your table with short links (CSV)")).toMatch(
    new RegExp(`Until,shortUrl,problem.*2040-05-06,http://localhost:\\d+/${code}`, "s"),
  );
  expect(await user.call("GET", `/api/links/${code}`)).toMatchObject({
    private: true,
    url: "https://example.com/a/page",
  });
});

test("a file that was edited after it was chosen says so", async ({ page, user }, { outputDir }) => {
  const path = `${outputDir}/edited.csv`;
  await mkdir(outputDir, { recursive: true });
  await writeFile(path, "https://example.com/1\n");
  await utimes(path, 1000, 1000);
  await signIn(page, user, "/app/import");
  await page.locator("[type=file]").setInputFiles(path);
  await expect(button(page, "Import 1 link")).toBeVisible();
  await writeFile(path, "https://example.com/1\nhttps://example.com/2\n");
  await button(page, "Import 1 link").click();
  await expect(page.getByRole("alert")).toContainText("has been changed or moved");
});
