import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Server, createFixtureDatabase, password, runSqlite, searchBestMove } from "../support.js";
import {
  assertInView,
  getMarkedSquares,
  getSquare,
  openPage,
  openPosition,
  press,
  pressButton,
  pressSquares,
  signIn,
  startGame,
  submitForm,
  testOnEachScreen,
  waitForMoves,
  waitForStatus,
} from "./support.js";

test("a player signs up, wins, and appears on everybody's leaderboard", async (t) => {
  const server = await Server.start(t);
  const [observer, page] = [await openPage(t, server), await openPage(t, server)];
  const name = "<img src=x> & Co";
  await pressButton(page, "Sign up");
  await submitForm(page, {
    Email: "co@example.org",
    Name: name,
    Password: password,
  });
  await page.getByRole("button", { name: "Sign out" }).waitFor();
  await startGame(page, "knight", "Black");
  for (;;) {
    await waitForStatus(page, /Your move|You win|You lose|Draw/);
    const game = await (await page.request.get(`${server.url}/api/games/1`)).json();
    if (game.verdict) break;
    await page.getByRole("textbox", { name: "Move" }).fill(searchBestMove(game));
    await page.keyboard.press("Enter");
    await page.locator("#moves button").nth(game.history.length).waitFor();
  }
  await waitForStatus(page, "You win: checkmate. You earn 10 tokens.");
  for (const reader of [page, observer])
    await reader.getByRole("row", { name: `1 ${name} 10 1`, exact: true }).waitFor();

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download PGN" }).click();
  assert.match(
    readFileSync(await (await download).path(), "utf8"),
    /\[Black "<img src=x> & Co"\].*# 0-1/s,
  );
});

test("moves are made by click, drag and key, and a reload or restart resumes", async (t) => {
  const server = await Server.start(t);
  const page = await openPage(t, server);
  await startGame(page, "chess", "White");
  await getSquare(page, "e2").click();
  assert.deepEqual(await getMarkedSquares(page, "target"), ["e3", "e4"]);
  await getSquare(page, "e4").click();
  await waitForStatus(page, "Black played");
  assert.equal((await getMarkedSquares(page, "last")).length, 2);

  await getSquare(page, "g1").dragTo(getSquare(page, "f3"));
  await page.locator("#moves button").nth(3).waitFor();
  await server.restart();
  await page.goto(server.url);
  await page.getByLabel("f3, White knight").focus();
  for (const key of [
    "ArrowDown",
    "ArrowLeft",
    "ArrowDown",
    "ArrowRight",
    "Enter",
    "ArrowUp",
    "ArrowLeft",
    "Space",
  ])
    await page.keyboard.press(key);
  await page.getByLabel("e2, White bishop").waitFor();

  await page.getByRole("button", { name: "Resign" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await waitForStatus(page, "You lose: resignation.");
});

test("on a phone, a pawn promotes by choice and the check is shown", async (t) => {
  const server = await Server.start(t, { file: createFixtureDatabase() });
  const page = await openPage(t, server, { viewport: { width: 360, height: 700 }, hasTouch: true });
  await signIn(page);
  await getSquare(page, "b8").tap();
  await getSquare(page, "b9").tap();
  await page.getByRole("dialog").getByRole("button", { name: "White rook" }).tap();
  await waitForStatus(page, "You win");
  assert.deepEqual(await getMarkedSquares(page, "check"), ["g9"]);
  assert.equal(await page.locator("#moves").innerText(), "b9=R#");
  assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), 360);
});

test("the duck is placed by a third click", async (t) => {
  const page = await openPage(t, await Server.start(t));
  await startGame(page, "duck", "White");
  for (const name of ["e2", "e4", "a6"]) await getSquare(page, name).click();
  await page.locator("#moves").getByText("e4,a6").waitFor();
  assert.equal((await getMarkedSquares(page, "wall")).length, 1);
});

test("the same page plays four-player chess, Raumschach and hexagonal chess", async (t) => {
  const page = await openPage(t, await Server.start(t));
  for (const [variant, colour, slices, squares, replies] of [
    ["four", "Blue", 1, 160, 5],
    ["raumschach", "White", 5, 125, 2],
    ["glinski", "White", 1, 91, 2],
    ["four-ffa", "Red", 1, 160, 4],
  ]) {
    await startGame(page, variant, colour);
    assert.equal(await page.locator(".slice").count(), slices);
    assert.equal(await page.locator(".square").count(), squares);
    await page.locator(".movable").first().click();
    await page.locator(".target").first().click();
    await page
      .locator("#moves button")
      .nth(replies - 1)
      .waitFor();
  }
});

testOnEachScreen(
  "both pockets are in view with their counts, and a piece is dropped",
  async (t, screen) => {
    const page = await openPosition(
      t,
      "crazyhouse",
      "6k1/5ppp/8/8/8/8/8/4K3[RRNnn] w - - 0 1",
      screen,
    );
    const enemyPocket = page.getByRole("group", { name: "Black's pocket" });
    assert.equal(await enemyPocket.innerText(), "2");
    await assertInView(enemyPocket.getByAltText("Black knight"));
    await pressButton(page, "White rook, 2");
    assert.match(
      await page.locator("#selection").textContent(),
      /^White rook in the pocket is selected/,
    );
    await pressSquares(page, "a8");
    await waitForMoves(page, 2);
    assert.match(await page.locator("#moves").innerText(), /^R@a8\+/);
    await page.getByRole("button", { name: "White rook, 1" }).waitFor();
  },
);

testOnEachScreen(
  "the list is searched, and a variant's rules and pieces are shown",
  async (t, screen) => {
    const page = await openPage(t, await Server.start(t), screen);
    await page.getByLabel("Variant").selectOption("chess");
    await page.getByLabel("Search").fill("no such game");
    await page.getByText("No variant matches").waitFor();
    await page.getByLabel("Search").fill("chinese");
    assert.deepEqual(await page.getByLabel("Variant").locator("option").allTextContents(), [
      "Xiangqi (Chinese Chess) (9x10)",
    ]);
    await press(page.getByText("Rules of this variant"));
    await page.locator("#new-game").getByText("Cannon (C)").waitFor();
    await startGame(page, "xiangqi", "White");
    await page.getByLabel("a1, White chariot").waitFor();
    // Four diagonals, ten ranks, two whole files, and seven that the river interrupts.
    const lines = await page.locator("#board path").getAttribute("d");
    assert.equal(lines.split("M").length - 1, 4 + 10 + 2 + 2 * 7);
    await page.getByLabel("Search").fill("");
    await startGame(page, "shatranj", "White");
    const ferz = page.getByLabel("e1, White ferz").locator("img");
    assert.match(decodeURIComponent(await ferz.getAttribute("src")), />Fe</);
    await page.locator("#game").getByText("Moves and captures diagonally, one step.").waitFor();
    assert.equal(
      await page.locator("html").evaluate((root) => root.scrollWidth),
      screen.viewport.width,
    );
  },
);

testOnEachScreen("checks are counted, and an ending gives its reason", async (t, screen) => {
  const page = await openPosition(t, "3check", "4k3/8/8/8/8/8/7p/R3K3 w - - 1+2 0 1", screen);
  await assertInView(page.getByText("Checks given: White 2 of 3, Black 1 of 3"));
  await pressSquares(page, "a1", "a8");
  await waitForStatus(page, "You win: third check.");
  await page.reload();
  await waitForStatus(page, "You win: third check.");
});

testOnEachScreen("a compulsory capture is shown", async (t, screen) => {
  const page = await openPosition(t, "antichess", "8/7p/8/3p4/4P3/8/8/R7 w - - 0 1", screen);
  await waitForStatus(page, "you must capture");
  assert.deepEqual(await getMarkedSquares(page, "movable"), ["e4"]);
});

testOnEachScreen(
  "a round of four players is marked, and can be stepped through",
  async (t, screen) => {
    const page = await openPage(t, await Server.start(t), screen);
    await startGame(page, "four-ffa", "Red");
    await assertInView(page.getByText("Points: Red 0, Blue 0, Yellow 0, Green 0"));
    await startGame(page, "four-teams", "Red");
    await assertInView(page.getByText("Yellow (partner)"));
    await pressSquares(page, "h2", "h3");
    await waitForStatus(page, /Blue played .* Yellow played .* Green played .* Your move/);
    assert.equal((await getMarkedSquares(page, "last")).length, 6);
    await pressButton(page, "First position");
    await page.getByLabel("h2, Red pawn").waitFor();
    await pressButton(page, "Next position");
    await waitForStatus(page, "Earlier position. Red played");
    assert.deepEqual(await getMarkedSquares(page, "last"), ["h2", "h3"]);
    assert.deepEqual(await getMarkedSquares(page, "movable"), []);
    await pressButton(page, "Current position");
    await waitForStatus(page, "Your move");
  },
);

testOnEachScreen("an elimination is announced", async (t, screen) => {
  const file = createFixtureDatabase();
  const corner = "x,x,x,8,x,x,x";
  const fen = `R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-x,x,x,yK,7,x,x,x/x,x,x,yP,7,x,x,x/${corner}/13,gK/12,gP,1/14/14/14/bK,3,rR,9/14/14/${corner}/${corner}/x,x,x,7,rK,x,x,x`;
  runSqlite(
    file,
    `UPDATE games SET variant = 'four', saved = json_set(saved, '$.variant', 'four', '$.start', '${fen}',
       '$.position', '${fen}', '$.clock.remaining_us', json('${JSON.stringify(Array(4).fill(6e8))}')) WHERE id = 6;`,
  );
  const page = await openPage(t, await Server.start(t, { file }), screen);
  await signIn(page);
  await pressSquares(page, "e6", "a6");
  await waitForStatus(page, /Blue is eliminated\..* Your move/);
  await assertInView(page.getByText("Blue, out"));
});

testOnEachScreen(
  "in four dimensions the view follows the play, and keeps the axes aligned",
  async (t, screen) => {
    const page = await openPage(t, await Server.start(t), screen);
    await startGame(page, "hyper4", "White");
    const assertFollows = async (name) => {
      for (const part of [
        getSquare(page, name),
        page.locator("#status"),
        page.getByRole("timer").first(),
      ])
        await assertInView(part);
    };
    await assertFollows("e1:1:1");
    const [origin, nextLevel, nextCube] = await Promise.all(
      ["a1:1:1", "a1:2:1", "a1:1:2"].map((name) => getSquare(page, name).boundingBox()),
    );
    assert.deepEqual([nextLevel.y, nextCube.x], [origin.y, origin.x]);
    await pressSquares(page, "a1:1:1");
    await press(page.getByRole("button", { name: "Slice :1:5, legal moves" }));
    await assertFollows("a1:1:5");
    await pressSquares(page, "a1:1:5");
    await waitForStatus(page, "Black played");
    const game = await (await page.request.get(new URL("/api/games/1", page.url()).href)).json();
    await assertFollows(game.history[1].to[0]);
  },
);

test("a pass has its own button", async (t) => {
  const page = await openPage(t, await Server.start(t));
  await startGame(page, "janggi", "White");
  await pressSquares(page, "e2", "e2");
  assert.deepEqual(await getMarkedSquares(page, "selected"), []);
  await pressButton(page, "Pass");
  await waitForMoves(page, 1);
  const game = await (await page.request.get(new URL("/api/games/1", page.url()).href)).json();
  assert.equal(game.history[0].uci, "e2e2");
});
