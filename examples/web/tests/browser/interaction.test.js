import assert from "node:assert/strict";
import test from "node:test";
import { Server, runSqlite } from "../support.js";
import {
  assertAccessible,
  assertInView,
  getMarkedSquares,
  getSquare,
  openPage,
  openPosition,
  press,
  pressButton,
  pressSquares,
  startGame,
  testOnEachScreen,
  waitForMoves,
  waitForNotice,
  waitForStatus,
} from "./support.js";

const countGames = (server) => Number(runSqlite(server.file, "SELECT count(*) FROM games"));

test("a double click on Start, or Enter held on it, starts one game", async (t) => {
  const server = await Server.start(t);
  const page = await openPage(t, server);
  const start = page.getByRole("button", { name: "Start" });
  await page.getByLabel("Variant").selectOption("chess");
  await start.dblclick({ delay: 20 });
  await waitForStatus(page, "Your move");
  assert.equal(countGames(server), 1);
  await page.getByLabel("Variant").selectOption("gardner");
  await start.focus();
  for (let i = 0; i < 3; i++) await page.keyboard.down("Enter");
  await page.getByRole("heading", { name: "Gardner" }).waitFor();
  await page.locator(".square:focus").waitFor();
  await page.keyboard.press("Enter");
  assert.equal(countGames(server), 2);
});

test("on a low screen, the tap that opens the promotion dialog picks no piece", async (t) => {
  const screen = { viewport: { width: 740, height: 280 }, hasTouch: true, isMobile: true };
  const page = await openPosition(t, "chess", "8/PPPPPPPP/8/8/8/8/k7/7K w - - 0 1", screen);
  for (const file of "defgh") {
    await pressSquares(page, `${file}7`, `${file}8`);
    await page.getByRole("dialog", { name: "Promote to" }).waitFor();
    await page.keyboard.press("Escape");
  }
  assert.equal(await page.locator("#moves button").count(), 0);
  for (const part of [getSquare(page, "a1"), getSquare(page, "h8"), page.locator("#status")])
    await assertInView(part);
});

testOnEachScreen("a failed request on load gives a message and a retry", async (t, screen) => {
  const page = await openPage(t, await Server.start(t), screen);
  await startGame(page, "chess", "White");
  const apiPaths = [
    "variants",
    "sign-in-methods",
    "me",
    "leaderboard",
    "games/1",
    "games/1/board",
    "variants/chess",
  ];
  for (const path of apiPaths) {
    await page.route(`**/api/${path}`, (route) => route.abort(), { times: 1 });
    await page.reload();
    await waitForNotice(page, "The server is not answering.");
    await pressButton(page, "Retry");
    await page.getByLabel("e2, White pawn").waitFor();
  }
  await page.route("**/board.js", (route) => route.abort(), { times: 1 });
  await page.reload();
  await press(page.getByRole("link", { name: "Try again" }));
  await page.getByLabel("e2, White pawn").waitFor();
});

testOnEachScreen("a loss on time is in view, wherever the game is scrolled", async (t, screen) => {
  const page = await openPage(t, await Server.start(t, { options: ["--minutes", 0.05] }), screen);
  await startGame(page, "knight", "White");
  await assertInView(getSquare(page, "a1"));
  await page.getByRole("button", { name: "Resign" }).scrollIntoViewIfNeeded();
  await waitForStatus(page, "You lose: time ran out.");
  await assertInView(page.locator("#status"));
});

testOnEachScreen(
  "a move is pending until it is answered, and is sent again if lost",
  async (t, screen) => {
    const page = await openPage(t, await Server.start(t), screen);
    await startGame(page, "chess", "White");
    const request = Promise.withResolvers();
    await page.route("**/move", request.resolve, { times: 1 });
    await pressSquares(page, "e2", "e4");
    await waitForStatus(page, "Sending e4");
    assert.deepEqual(await getMarkedSquares(page, "pending"), ["e2", "e4"]);
    assert.deepEqual(await getMarkedSquares(page, "movable"), []);
    await (await request.promise).abort();
    await waitForStatus(page, "Black played");
    assert.deepEqual(await getMarkedSquares(page, "pending"), []);
    assert.equal(await page.locator("#error").textContent(), "");
  },
);

testOnEachScreen(
  "in Chess960 the king's destination castles, or offers a choice",
  async (t, screen) => {
    const page = await openPosition(t, "chess960", "7k/6pp/8/8/8/8/8/R4K1R w KQ - 0 1", screen);
    await pressSquares(page, "f1", "g1");
    const dialog = page.getByRole("dialog", { name: "Which move?" });
    assert.deepEqual((await dialog.getByRole("button").allTextContents()).sort(), [
      "Cancel",
      "Kg1",
      "O-O",
    ]);
    await pressButton(dialog, "Cancel");
    await pressSquares(page, "f1", "c1");
    await page.locator("#moves").getByText("O-O-O").waitFor();
  },
);

testOnEachScreen(
  "in dark mode the pieces are visible, and the page is accessible",
  async (t, screen) => {
    const fen = "4k3/8/8/8/8/8/8/4K3[Nq] b - - 0 1";
    const page = await openPosition(t, "crazyhouse", fen, { ...screen, colorScheme: "dark" }, 1);
    const getBackground = (locator) =>
      locator.evaluate(
        (element) => element.ownerDocument.defaultView.getComputedStyle(element).backgroundColor,
      );
    assert.equal(
      await getBackground(page.locator("#players").getByAltText("Black queen")),
      await getBackground(getSquare(page, "e8")),
    );
    await assertAccessible(page);
    await page.emulateMedia({ colorScheme: "light" });
    await assertAccessible(page);
  },
);

test("the selection reaches a screen reader, and the sample move is legal", async (t) => {
  const page = await openPage(t, await Server.start(t));
  await startGame(page, "xiangqi", "Black");
  await page.getByLabel("e10, Black general").press("Enter");
  assert.equal(
    await page.locator("[aria-live]").textContent(),
    "Black general on e10 is selected. It can go to: e9.",
  );
  for (const label of ["e10, Black general, selected", "e9, legal move"])
    await page.getByLabel(label, { exact: true }).waitFor();
  const input = page.getByRole("textbox", { name: "Move" });
  await input.fill((await input.getAttribute("placeholder")).split(" ").at(-1));
  await input.press("Enter");
  await waitForMoves(page, 2);
});
