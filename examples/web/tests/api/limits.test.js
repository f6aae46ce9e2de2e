import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { Server, createFixtureDatabase, password } from "../support.js";

const knight = { variant: "knight", level: "easy" };

test("the engine's clock is paused while the game is queued", async (t) => {
  const guest = (await Server.start(t, { options: ["--searches", 1] })).createClient();
  await guest.createGame("hyper4", "difficult", 1);
  const waiting = await guest.createGame("knight", "easy", 1);
  await sleep(20);
  const { steps, players } = await guest.requestApi(`games/${waiting.id}`);
  assert.deepEqual([steps, players[0].milliseconds], [0, 600000]);
});

test("cookies have security attributes, and cross-origin requests are rejected", async (t) => {
  const server = await Server.start(t);
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:/);
  const guest = server.createClient();
  const { headers } = await guest.send("games", knight, { Origin: server.url });
  assert.match(headers["set-cookie"][0], /; HttpOnly; SameSite=Strict/);
  assert.match(headers["content-security-policy"], /default-src 'self'/);
  for (const Origin of ["http://other.example", "http://127.0.0.1:1", "null"])
    await guest.expectError(403, /Cross-origin/, "games/1/resign", {}, { Origin });
  await guest.expectError(
    415,
    /application\/json/,
    "games/1/resign",
    {},
    { "Content-Type": "text/plain" },
  );
  await guest.expectError(403, /--origin/, "games/1", undefined, { Host: "other.example" });
  assert.equal((await guest.requestApi("games/1")).verdict, null);

  const Origin = "https://chess.example";
  const proxied = (await Server.start(t, { options: ["--origin", Origin] })).createClient();
  const response = await proxied.send("games", knight, { Origin, Host: "chess.example" });
  assert.match(response.headers["set-cookie"][0], /; Secure/);
});

test("sign-in attempts are limited", async (t) => {
  const server = await Server.start(t, { file: createFixtureDatabase() });
  const guest = server.createClient();
  const attempts = await Promise.all(
    Array.from({ length: 13 }, () =>
      guest.send("sign-in", { email: "Ada@example.org", password: "wrong" }),
    ),
  );
  assert.equal(attempts.filter((response) => response.status === 401).length, 10);
  await guest.expectError(429, /10 failed sign-ins/, "sign-in", {
    email: "ada@example.org",
    password,
  });
  await guest.expectError(401, /wrong/, "sign-in", { email: "nobody@example.org", password });
  for (let i = 0; i < 185; i++) await guest.send("sign-in", { email: "ada@example.org", password });
  await guest.expectError(429, /200 sign-ins/, "sign-in", { email: "other@example.org", password });
});

test("the password hashing queue is limited", async (t) => {
  const guest = (await Server.start(t)).createClient();
  const attempts = await Promise.all(
    Array.from({ length: 150 }, (_, i) =>
      guest.send("sign-in", { email: `${i}@example.org`, password }),
    ),
  );
  assert.deepEqual([...new Set(attempts.map((response) => response.status))].sort(), [401, 503]);
  await guest.expectError(401, /wrong/, "sign-in", { email: "late@example.org", password });
});

test("new games from one address are limited", async (t) => {
  const server = await Server.start(t);
  for (let i = 0; i < 600; i++) await server.createClient().createGame("gardner");
  await server.createClient().expectError(429, /600 new games/, "games", knight);
});

test("bodies are limited, however they are sent", async (t) => {
  const guest = (await Server.start(t)).createClient();
  await guest.expectError(413, /4,096 bytes/, "games", { ...knight, padding: "x".repeat(5000) });
  const compressed = gzipSync("x".repeat(100000)).toString("latin1");
  await guest.expectError(411, /no encoding/, "games", compressed, { "Content-Encoding": "gzip" });
  await guest.expectError(411, /Content-Length/, "games", knight, {
    "Transfer-Encoding": "chunked",
  });
  const ranged = await guest.send("/", undefined, { Range: "bytes=0-,0-,0-" });
  assert.equal(ranged.text, (await guest.send("/")).text);
});

test("open games and searches are limited", async (t) => {
  const server = await Server.start(t, {
    options: ["--open-games", 11, "--searches", 1, "--waiting", 2],
  });
  const [guest, other] = [server.createClient(), server.createClient()];
  for (let i = 0; i < 10; i++) await guest.createGame();
  await guest.expectError(429, /10 games open/, "games", knight);
  await other.createGame();
  await other.expectError(503, /11 games open/, "games", knight);
  for (const id of [1, 2, 3]) await guest.requestApi(`games/${id}/resign`, {});
  for (let i = 0; i < 2; i++) await other.createGame("hyper4", "difficult", 1);
  await other.expectError(503, /2 games waiting/, "games", knight);
  assert.equal((await guest.move({ id: 4 }, "Ke2")).steps, 1);
});

test("signing in cannot exceed the limit on open games", async (t) => {
  const guest = (await Server.start(t, { file: createFixtureDatabase() })).createClient();
  const credentials = { email: "ada@example.org", password };
  for (let i = 0; i < 6; i++) await guest.createGame();
  await guest.expectError(429, /resign 1 of them/, "sign-in", credentials);
  await guest.requestApi("games/7/resign", {});
  assert.equal((await guest.requestApi("sign-in", credentials)).games.length, 12);
  await guest.expectError(429, /10 games open/, "games", knight);
});

/** Gives each client a long search, and counts those that end before `other` has an Easy reply. */
async function countEarlierReplies(clients, other) {
  const game = await other.createGame();
  const slowGames = [];
  for (const client of clients) slowGames.push(await client.createGame("hyper4", "difficult", 1));
  await other.waitForTurn(await other.move(game, game.moves[0].uci));
  const progress = await Promise.all(
    clients.map((client, index) => client.requestApi(`games/${slowGames[index].id}/progress`)),
  );
  return progress.filter(({ steps }) => steps > 0).length;
}

test("one player's long searches do not hold up another's reply", async (t) => {
  const server = await Server.start(t, { options: ["--searches", 1] });
  const clients = Array(8).fill(server.createClient());
  assert.ok((await countEarlierReplies(clients, server.createClient())) <= 1);
});

test("many guests at one address neither hold up nor shut out another address", async (t) => {
  const server = await Server.start(t, { options: ["--searches", 1, "--waiting", 24] });
  const clients = Array.from({ length: 24 }, () => server.createClient());
  const other = server.createClient("127.0.0.2");
  assert.ok((await countEarlierReplies(clients, other)) <= 1);
  await other.createGame();
});
