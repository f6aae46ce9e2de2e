// Drives the chromium on PATH, or the executable in the CHROMIUM variable.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import test, { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { Server, createPositionDatabase, password } from "../support.js";

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
});
after(() => browser.close());

const screens = {
  desktop: { viewport: { width: 1280, height: 720 } },
  phone: { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true },
};

/** `body` receives the test, and the options for `openPage`. */
export function testOnEachScreen(name, body) {
  for (const [screen, options] of Object.entries(screens))
    test(`${name} (${screen})`, (t) => body(t, options));
}

/** Opens a page that must throw no error, and may request only `server` and `otherOrigin`. */
export async function openPage(t, server, { otherOrigin = server.url, ...options } = {}) {
  const context = await browser.newContext(options);
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  await context.route(
    ({ origin }) => origin !== server.url && origin !== otherOrigin,
    (route) => (errors.push(route.request().url()), route.abort()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const page = await context.newPage();
  page.hasTouch = options.hasTouch;
  await page.goto(server.url);
  return page;
}

/** Opens a page that is signed in, with a game at `fen`. */
export async function openPosition(t, variant, fen, options, seat = 0) {
  const server = await Server.start(t, { file: createPositionDatabase(variant, fen, seat) });
  const page = await openPage(t, server, options);
  await signIn(page);
  await waitForStatus(page, "Your move");
  return page;
}

/** Taps on a touch screen, and otherwise clicks. */
export const press = (locator) => (locator.page().hasTouch ? locator.tap() : locator.click());
export const pressButton = (scope, name) => press(scope.getByRole("button", { name, exact: true }));
export const getSquare = (page, name) => page.locator(`.square[value="${name}"]`);
export const getMarkedSquares = (page, mark) =>
  page.$$eval(`.square.${mark}`, (all) => all.map((one) => one.value).sort());
export const waitForStatus = (page, hasText) => page.locator("#status", { hasText }).waitFor();
export const waitForNotice = (page, hasText) => page.locator("#notice", { hasText }).waitFor();
export const waitForMoves = (page, count) =>
  page
    .locator("#moves button")
    .nth(count - 1)
    .waitFor();

export async function pressSquares(page, ...names) {
  for (const name of names) await press(getSquare(page, name));
}

export async function startGame(page, variant, colour) {
  await page.getByLabel("Variant").selectOption(variant);
  await page.getByLabel("Colour").selectOption(colour);
  const response = page.waitForResponse(new RegExp(`/variants/${variant}$`));
  await pressButton(page, "Start");
  await page
    .getByRole("heading", { name: `${(await (await response).json()).title}, Easy` })
    .waitFor();
  await waitForStatus(page, "Your move");
}

export async function submitForm(page, fields) {
  const dialog = page.getByRole("dialog");
  for (const [label, text] of Object.entries(fields))
    await dialog.getByLabel(label, { exact: true }).fill(text);
  await pressButton(dialog, "Continue");
}

export async function signIn(page) {
  await pressButton(page.locator("header"), "Sign in");
  await submitForm(page, { Email: "ada@example.org", Password: password });
  await page.getByRole("button", { name: "Sign out" }).waitFor();
}

/** Asserts that the element's centre is on the screen, and that nothing covers it. */
export async function assertInView(locator) {
  const isInView = await locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  });
  assert.ok(isInView, `${locator} is not in view`);
}

/** By axe-core's rules for WCAG 2.1, level AA. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    `axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], resultTypes: ["violations"] })`,
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}
