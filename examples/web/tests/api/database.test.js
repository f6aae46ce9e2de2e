import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  Server,
  createFixtureDatabase,
  getProgramPath,
  getTemporaryPath,
  runSqlite,
} from "../support.js";

test("a database of version 1 opens whole", async (t) => {
  const ada = await (await Server.start(t, { file: createFixtureDatabase() })).signInFixtureUser();
  const profile = await ada.requestApi("me");
  assert.deepEqual(
    [profile.name, profile.tokens, profile.wins, profile.games.length],
    ["Ada", 25, 1, 6],
  );
  const past = await ada.requestApi("games/1");
  assert.deepEqual(past.verdict, { result: "win", reason: "checkmate" });
  assert.deepEqual(
    past.history.map((move) => move.san),
    ["Ra9#"],
  );
  assert.match((await ada.send("games/1/pgn")).text, /\[Date "2027.01.04"\].*1\. Ra9# 1-0/s);
});

test("an open game that the present end rules have decided is closed at start", async (t) => {
  const file = createFixtureDatabase();
  const fen = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
  runSqlite(
    file,
    `UPDATE games SET variant = 'atomic', seat = 1,
       saved = json_set(saved, '$.variant', 'atomic', '$.start', '${fen}', '$.position', '${fen}')
     WHERE id = 5`,
  );
  const ada = await (await Server.start(t, { file })).signInFixtureUser();
  assert.equal(runSqlite(file, "SELECT result FROM games WHERE id = 5"), "draw");
  assert.equal((await ada.requestApi("games/5")).ending, "insufficient material");
});

test("if the tokens cannot be stored, neither is the winning move", async (t) => {
  const server = await Server.start(t, { file: createFixtureDatabase() });
  const ada = await server.signInFixtureUser();
  runSqlite(
    server.file,
    "CREATE TRIGGER fault BEFORE UPDATE ON players BEGIN SELECT raise(FAIL, 'a planned fault'); END;",
  );
  await ada.expectError(500, /failed/, "games/2/move", { move: "Ra9" });
  assert.equal((await ada.requestApi("games/2")).steps, 0);
  assert.equal(
    runSqlite(server.file, "DROP TRIGGER fault; SELECT result IS NULL FROM games WHERE id = 2;"),
    "1",
  );
  assert.equal((await ada.move({ id: 2 }, "Ra9")).tokens, 10);
});

test("a killed server loses no move, and the engine resumes", async (t) => {
  let server = await Server.start(t);
  const guest = server.createClient();
  let game = await guest.createGame("knight", "difficult");
  for (let round = 0; round < 3; round++) {
    const answered = await guest.move(game, game.moves[0].uci);
    server = await server.restart();
    game = await guest.waitForTurn(await guest.requestApi(`games/${game.id}`));
    assert.deepEqual(game.history.slice(0, -1), answered.history);
    assert.ok(game.players[0].milliseconds <= answered.players[0].milliseconds);
  }
  assert.deepEqual(await server.stop("SIGTERM"), [0, null]);
  assert.ok(!existsSync(`${server.file}-wal`));
});

test("a game of a loaded variant resumes only under the same rules", async (t) => {
  const path = getTemporaryPath();
  const writeRules = (region) => writeFileSync(path, `[hill:chess]\nflagRegion = ${region}\n`);
  writeRules("e5");
  let server = await Server.start(t, { options: ["--variant-file", path] });
  const guest = server.createClient();
  const game = await guest.createGame("hill", "easy", 0);
  writeRules("e4");
  server = await server.restart();
  await guest.expectError(500, /rules/, `games/${game.id}`);
  writeRules("e5");
  await server.restart();
  assert.equal((await guest.move(game, "e4")).history[0].uci, "e2e4");
});

test("a file that is newer, foreign or in use is rejected and not modified", async (t) => {
  const running = await Server.start(t);
  assert.equal(runSqlite(running.file, "PRAGMA user_version;"), "2");
  const [newer, foreign] = [createFixtureDatabase(), getTemporaryPath()];
  runSqlite(newer, "PRAGMA user_version = 3;");
  runSqlite(foreign, "CREATE TABLE notes (text);");
  for (const [file, pattern, port = 0] of [
    [newer, /newer release/],
    [foreign, /another program/],
    [running.file, /another server/],
    [createFixtureDatabase(), /cannot listen/, new URL(running.url).port],
  ]) {
    const before = readFileSync(file);
    const run = spawnSync(getProgramPath("anychess-web"), ["--db", file, "--port", port], {
      encoding: "utf8",
      timeout: 10000,
    });
    assert.equal(run.status, 1);
    assert.match(run.stderr, pattern);
    assert.deepEqual(readFileSync(file), before);
  }
});

test("a database restored from a dump opens whole, at either version", async (t) => {
  const migrated = await Server.start(t, { file: createFixtureDatabase() });
  await migrated.stop("SIGTERM");
  for (const source of [createFixtureDatabase(), migrated.file]) {
    const file = getTemporaryPath();
    runSqlite(file, runSqlite(source, ".dump"));
    assert.equal(runSqlite(file, "PRAGMA user_version;"), "0");
    const ada = await (await Server.start(t, { file })).signInFixtureUser();
    const { tokens, games } = await ada.requestApi("me");
    assert.deepEqual([tokens, games.length, runSqlite(file, "PRAGMA user_version;")], [25, 6, "2"]);
  }
});

test("migration keeps every row, and the names that are no longer allowed", async (t) => {
  const file = createFixtureDatabase();
  runSqlite(
    file,
    "INSERT INTO players (email, name) VALUES ('b@example.org', 'Ada' || char(8203));",
  );
  const query =
    "SELECT id, email, name, password_hash, tokens, wins FROM players; SELECT * FROM games;";
  const before = runSqlite(file, query);
  await Server.start(t, { file });
  assert.equal(runSqlite(file, query), before);
});

test("games that cannot be loaded stop nothing else, and stay stored", async (t) => {
  const file = createFixtureDatabase();
  runSqlite(
    file,
    `UPDATE games SET saved = '{' WHERE id = 2;
     UPDATE games SET saved = json_remove(saved, '$.clock') WHERE id = 3;
     UPDATE games SET level = 'expert' WHERE id = 4;
     UPDATE games SET seat = 7 WHERE id = 5;`,
  );
  const query = "SELECT * FROM games WHERE id < 6";
  const before = runSqlite(file, query);
  const ada = await (await Server.start(t, { file })).signInFixtureUser();
  const { games } = await ada.requestApi("me");
  assert.deepEqual(
    games.map((game) => game.unavailable),
    [0, 1, 1, 1, 1, 0],
  );
  await ada.expectError(500, /clock, level or seat/, "games/5/resign", {});
  for (let i = 0; i < 9; i++) await ada.createGame();
  assert.equal((await ada.move({ id: 6 }, "b9=Q")).verdict.result, "win");
  assert.equal(runSqlite(file, query), before);
});

test("expired guests are purged, and active ones are renewed", async (t) => {
  const server = await Server.start(t, { file: createFixtureDatabase() });
  const [expired, active] = [server.createClient(), server.createClient()];
  await server.signInFixtureUser();
  for (const guest of [expired, active]) await guest.createGame();
  runSqlite(server.file, "UPDATE sessions SET expires = unixepoch() + iif(player = 3, 600, -1);");
  await server.restart();
  assert.equal(runSqlite(server.file, "SELECT id FROM players ORDER BY id"), "1\n3");
  assert.equal(runSqlite(server.file, "SELECT count(*) FROM games"), "7");
  assert.match((await active.send("games/8")).headers["set-cookie"][0], /Max-Age=2592000/);
  assert.equal(runSqlite(server.file, "SELECT expires > unixepoch() + 2500000 FROM sessions"), "1");
  assert.equal((await active.send("games/8")).headers["set-cookie"], undefined);
});

/** Polls until the player's clock runs, or is paused. */
async function waitForClock(client, game, isRunning) {
  for (; ; await sleep(10)) {
    const progress = await client.requestApi(`games/${game.id}/progress`);
    if (progress.isClockRunning === isRunning) return progress.players[0].milliseconds;
  }
}

test("a move waits while another process writes, and reads continue", async (t) => {
  const server = await Server.start(t);
  const guest = server.createClient();
  const game = await guest.createGame("chess");
  const writer = spawn("sqlite3", [server.file]);
  t.after(() => writer.kill());
  writer.stdin.write("BEGIN IMMEDIATE; SELECT 'locked';\n");
  await once(writer.stdout, "data");
  const response = guest.move(game, "e4");
  const remaining = await waitForClock(guest, game, false);
  await sleep(300);
  writer.stdin.end("COMMIT;\n");
  const { history, players } = await response;
  assert.equal(history[0].san, "e4");
  assert.ok(remaining - players[0].milliseconds < 250);
});

test("the player's clock is paused while their move cannot be stored", async (t) => {
  const server = await Server.start(t);
  const guest = server.createClient();
  const game = await guest.createGame("chess");
  await guest.expectError(400, /not legal/, `games/${game.id}/move`, { move: "e2e5" });
  assert.ok((await guest.requestApi(`games/${game.id}`)).isClockRunning);
  runSqlite(
    server.file,
    "CREATE TRIGGER fault BEFORE UPDATE ON games BEGIN SELECT raise(FAIL, 'a planned fault'); END;",
  );
  await guest.expectError(500, /failed/, `games/${game.id}/move`, { move: "e4" });
  const remaining = await waitForClock(guest, game, false);
  await sleep(600);
  assert.equal((await guest.requestApi(`games/${game.id}`)).players[0].milliseconds, remaining);
  runSqlite(server.file, "DROP TRIGGER fault;");
  await waitForClock(guest, game, true);
  assert.equal((await guest.move(game, "e4")).steps, 1);
});
