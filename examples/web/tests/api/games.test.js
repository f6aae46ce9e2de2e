import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Server, createFixtureDatabase, getProgramPath, getTemporaryPath } from "../support.js";

const knight = { variant: "knight", level: "easy" };

test("a win at Knight Chess awards tokens by level, once, and survives SIGKILL", async (t) => {
  let server = await Server.start(t, { file: createFixtureDatabase() });
  const ada = await server.signInFixtureUser();
  for (const [id, tokens] of [
    [2, 10],
    [3, 25],
    [4, 50],
    [5, 0],
  ]) {
    const mate = { move: id === 5 ? "Ra8" : "Ra9" };
    const responses = await Promise.all([1, 2, 3, 4].map(() => ada.send(`games/${id}/move`, mate)));
    assert.deepEqual(responses.map((response) => response.status).sort(), [200, 409, 409, 409]);
    server = await server.restart();
    assert.equal((await ada.requestApi(`games/${id}`)).tokens, tokens);
    await ada.expectError(409, /over/, `games/${id}/resign`, {});
  }
  await server.signUp("Bo");
  await server.signUp("Cy");
  assert.deepEqual(await server.createClient().requestApi("leaderboard"), [
    { rank: 1, name: "Ada", tokens: 110, wins: 4 },
    { rank: 2, name: "Bo", tokens: 0, wins: 0 },
    { rank: 2, name: "Cy", tokens: 0, wins: 0 },
  ]);
});

test("the server alone decides moves, starts and results", async (t) => {
  const guest = (await Server.start(t)).createClient();
  const game = await guest.requestApi("games", {
    ...knight,
    fen: "k7/8/K7/8/8/8/8/8/7R w",
    tokens: 99,
  });
  assert.match(game.fen, /^rnbqkbnr\/8\/[np]{8}\/8\/8\/8\/[NP]{8}\/8\/RNBQKBNR w/);
  assert.notEqual((await guest.createGame()).fen, game.fen);
  const path = `games/${game.id}/move`;
  await guest.expectError(400, /not legal/, path, { move: "a1a9" });
  await guest.expectError(400, /string field 'move'/, path, { move: 7 });
  await guest.expectError(400, /not a JSON object/, path, "[");
  await guest.expectError(409, /moved on/, path, { move: "Ke2", steps: 2 });
  await guest.expectError(400, /Seat 2 is out of range/, "games", { ...knight, seat: 2 });
  await guest.expectError(400, /level/, "games", { ...knight, level: "trivial" });
  await guest.expectError(400, /Unknown variant 'chass'/, "games", { ...knight, variant: "chass" });
  assert.equal((await guest.move(game, " ♔e2\u00a0")).history[0].uci, "e1e2");
  const slow = await guest.createGame("hyper4", "difficult", 1);
  await guest.expectError(409, /not your turn/, `games/${slow.id}/move`, { move: "Ke2" });
});

test("a timeout is applied without a request", async (t) => {
  const server = await Server.start(t, { options: ["--minutes", 0.005] });
  const guest = server.createClient();
  const game = await guest.createGame();
  while (!(await guest.requestApi("me")).games[0].result) await sleep(50);
  assert.deepEqual((await guest.requestApi(`games/${game.id}`)).verdict, {
    result: "loss",
    reason: "timeout",
  });
});

test("every variant can be played from the last seat, resigned and replayed", async (t) => {
  const guest = (await Server.start(t)).createClient();
  for (const { name, colours } of await guest.requestApi("variants")) {
    const { pieces } = await guest.requestApi(`variants/${name}`);
    assert.deepEqual(
      pieces.filter((piece) => piece.name.includes("piece ")),
      [],
      name,
    );
    let game = await guest.waitForTurn(await guest.createGame(name, "easy", colours.length - 1));
    const slices = await guest.requestApi(`games/${game.id}/board`);
    const squares = new Set(
      slices.flatMap((slice) => slice.squares.flat()).map((square) => square?.name),
    );
    const named = [
      ...Object.keys(game.pieces),
      ...game.moves.flatMap((move) => [move.from ?? [], move.to].flat()),
    ];
    assert.deepEqual(
      named.filter((square) => !squares.has(square)),
      [],
      name,
    );
    game = await guest.waitForTurn(await guest.move(game, game.moves[0].san));
    // In a few variants, the engine's reply can mate.
    if (!game.verdict) {
      game = await guest.requestApi(`games/${game.id}/resign`, {});
      assert.deepEqual(game.verdict, { result: "loss", reason: "resignation" }, name);
    }
    const input = (await guest.send(`games/${game.id}/pgn`)).text;
    // The other three players go on, so the scores are still those of the FEN4.
    const scoreColumn = name === "four-ffa" ? `\t${game.fen.split("-")[4]}` : "";
    assert.equal(
      execFileSync(getProgramPath("anychess"), ["replay", "-"], { input, encoding: "utf8" }),
      `1\t${game.history.length}\t${game.fen}${scoreColumn}\n`,
    );
  }
});

test("a loaded variant has its title, goal and piece names, as text", async (t) => {
  const path = getTemporaryPath();
  writeFileSync(
    path,
    `[camels:chess]
     title = Échecs <b>à</b> chameaux
     customPiece1 = n:C
     customPiece2 = q:WA
     pieceNames = q:war elephant
     flagRegion = e5`,
  );
  const guest = (await Server.start(t, { options: ["--variant-file", path] })).createClient();
  const summary = (await guest.requestApi("variants")).find(({ name }) => name === "camels");
  assert.equal(summary.title, "Échecs <b>à</b> chameaux");
  const { pieces, goals, goalSquares } = await guest.requestApi("variants/camels");
  assert.deepEqual(pieces.map((piece) => piece.name).sort(), [
    "bishop",
    "camel",
    "king",
    "pawn",
    "rook",
    "war elephant",
  ]);
  assert.match(goals[0], /any piece to e5/);
  assert.deepEqual(goalSquares, [["e5"], ["e5"]]);
  await guest.expectError(404, /Unknown variant/, "variants/camel");
});

test("a long poll returns with the engine's move, and at once on the player's turn", async (t) => {
  const guest = (await Server.start(t)).createClient();
  const { id, steps } = await guest.createGame("chess", "difficult", 1);
  const fetchSteps = async (known) =>
    (await guest.requestApi(`games/${id}/progress/after/${known}`)).steps;
  assert.deepEqual([await fetchSteps(steps), await fetchSteps(1)], [1, 1]);
});

test("earlier positions can be fetched", async (t) => {
  const guest = (await Server.start(t)).createClient();
  const start = await guest.createGame("chess");
  const game = await guest.waitForTurn(await guest.move(start, "e4"));
  const fetchFen = async (steps) => (await guest.requestApi(`games/1/positions/${steps}`)).fen;
  assert.deepEqual([await fetchFen(0), await fetchFen(2)], [start.fen, game.fen]);
  assert.match(await fetchFen(1), /^rnbqkbnr\/pppppppp\/8\/8\/4P3\/8\/PPPP1PPP\/RNBQKBNR b/);
  await guest.expectError(404, /fewer steps/, "games/1/positions/3");
});
