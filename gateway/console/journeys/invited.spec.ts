import { button, expect, test } from "./support";

const person = process.env.CONSOLE_PERSON;

test("while sign-up is closed, an invitation's link admits a person of the provider", async ({ page }) => {
  await page.goto("/app/signin");
  await page.getByRole("link", { name: "Sign in with Keycloak" }).click();
  await page.locator("#username").fill(person);
  await page.locator("#password").fill(process.env.CONSOLE_PERSON_PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Ask an admin for an invitation");

  await page.goto(`/app/join#${process.env.CONSOLE_INVITATION}`);
  await button(page, "Sign in instead").click();
  await page.getByRole("link", { name: "Sign in with Keycloak" }).click();
  await button(page, `Join as ${person}`).click();
  await expect(page).toHaveURL(/\/app\/\?team=/);
});
