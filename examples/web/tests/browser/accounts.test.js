import assert from "node:assert/strict";
import { OidcProvider } from "../oidc_provider.js";
import { SmtpServer } from "../smtp_server.js";
import { Server, createFixtureDatabase, password, runSqlite } from "../support.js";
import {
  assertAccessible,
  openPage,
  pressButton,
  signIn,
  startGame,
  submitForm,
  testOnEachScreen,
  waitForNotice,
  waitForStatus,
} from "./support.js";

const getLink = (message) => message.match(/http:\S+/)[0];

testOnEachScreen("a guest signs in with a provider, and chooses a name", async (t, screen) => {
  const provider = await OidcProvider.start(t);
  const page = await openPage(t, provider.server, { ...screen, otherOrigin: provider.url });
  const signInWithProvider = async () => {
    await pressButton(page, "Sign in");
    await pressButton(page, "Sign in with Example");
    await pressButton(page, "Allow");
  };
  await startGame(page, "chess", "White");
  const { user } = provider;
  provider.user = null;
  await signInWithProvider();
  await waitForNotice(page, "You have not signed in with Example.");
  provider.user = user;
  await signInWithProvider();
  await submitForm(page, { Name: "Cy" });
  await page.getByRole("button", { name: "Account: Cy" }).waitFor();
  await waitForStatus(page, "Your move");
  assert.equal(page.url(), `${provider.server.url}/#1`);
});

testOnEachScreen("a password is shown, reset by mail and changed", async (t, screen) => {
  const smtp = await SmtpServer.start(t);
  const server = await Server.start(t, { file: createFixtureDatabase(), options: smtp.options });
  const page = await openPage(t, server, screen);
  await pressButton(page, "Sign in");
  assert.equal(await page.getByText("Sign in with").count(), 0);
  const input = page.getByLabel("Password", { exact: true });
  assert.equal(await input.getAttribute("type"), "password");
  await page.getByLabel("Show password").check();
  assert.equal(await input.getAttribute("type"), "text");
  await assertAccessible(page);
  await pressButton(page, "Forgot password");
  await submitForm(page, { Email: "ada@example.org" });
  await waitForNotice(page, "it will get a link");
  await page.goto(getLink(await smtp.receive()));
  await submitForm(page, { "New password": "battery staple" });
  await pressButton(page, "Account: Ada");
  assert.ok(!page.url().includes("reset"));
  await pressButton(page, "Change password");
  await submitForm(page, { "Current password": password, "New password": password });
  await page.getByText("The current password is wrong.").waitFor();
  await submitForm(page, { "Current password": "battery staple" });
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await server.signInFixtureUser();
});

testOnEachScreen(
  "an email is confirmed in a browser that must sign in first",
  async (t, screen) => {
    const smtp = await SmtpServer.start(t);
    const server = await Server.start(t, { file: createFixtureDatabase(), options: smtp.options });
    await (await server.signInFixtureUser()).requestApi("send-confirmation", {});
    const page = await openPage(t, server, screen);
    await page.goto(getLink(await smtp.receive()));
    await submitForm(page, { Email: "ada@example.org", Password: password });
    await waitForNotice(page, "Your email is confirmed.");
  },
);

testOnEachScreen("signing out in another tab prompts to sign in", async (t, screen) => {
  const server = await Server.start(t, { file: createFixtureDatabase() });
  const page = await openPage(t, server, screen);
  await signIn(page);
  await waitForStatus(page, "Your move");
  const otherTab = await page.context().newPage();
  await otherTab.goto(server.url);
  await otherTab.getByRole("button", { name: "Sign out" }).click();
  await waitForNotice(page, "Sign in to continue this game.");
  assert.ok(await page.locator("#open-account").isHidden());
  await pressButton(page.locator("#notice"), "Sign in");
  await submitForm(page, { Email: "ada@example.org", Password: password });
  await page.getByLabel("b8, White pawn").waitFor();
});

testOnEachScreen("signing out while offline gives a message and a retry", async (t, screen) => {
  const page = await openPage(t, await Server.start(t, { file: createFixtureDatabase() }), screen);
  await signIn(page);
  await page.context().setOffline(true);
  await pressButton(page, "Sign out");
  await waitForNotice(page, "You are still signed in. The server is not answering.");
  await page.context().setOffline(false);
  await pressButton(page, "Retry");
  await page.getByRole("button", { name: "Sign up" }).waitFor();
});

testOnEachScreen(
  "the profile has rank and wins, and an invisible name is rejected",
  async (t, screen) => {
    const file = createFixtureDatabase();
    runSqlite(
      file,
      "INSERT INTO players (name, tokens) SELECT 'P' || value, 50 FROM generate_series(1, 120);",
    );
    const page = await openPage(t, await Server.start(t, { file }), screen);
    await signIn(page);
    await page.getByText("Rank 121, with 25 tokens and 1 win.").waitFor();
    await pressButton(page, "Account: Ada");
    await submitForm(page, { Name: "\u200b\u200f" });
    await page.getByText("A name needs a visible character").waitFor();
  },
);
