import { button, expect, inspect, test } from "./support";

const person = process.env.CONSOLE_PERSON;

async function signInAtKeycloak(page) {
  await page.getByRole("link", { name: "Sign in with Keycloak" }).click();
  await page.locator("#username").fill(person);
  await page.locator("#password").fill(process.env.CONSOLE_PERSON_PASSWORD);
  await page.keyboard.press("Enter");
}

test("a private link's visitor signs in through Keycloak and arrives, on each domain", async ({
  page,
  user,
  site,
  context,
}) => {
  await page.goto("/app/signin?refused=name-taken");
  await expect(page.getByRole("alert")).toContainText("connect it in Settings");
  await inspect(page, "single-sign-on");
  await signInAtKeycloak(page);
  await expect(button(page, "Sign out")).toBeVisible();

  for (const domain of [undefined, process.env.CONSOLE_DOMAIN]) {
    await context.clearCookies();
    const link = await user.call("POST", "/api/links", {
      url: `${site}/minutes`,
      private: true,
      viewers: [person],
      domain,
    });
    await page.goto(`${link.shortUrl}#item-3`);
    await page.getByRole("link", { name: "Sign in", exact: true }).click();
    await signInAtKeycloak(page);
    await expect(page).toHaveURL(`${site}/minutes#item-3`);
  }
});
