import assert from "node:assert/strict";
import { statSync } from "node:fs";
import test from "node:test";
import { Server, createFixtureDatabase, password, runSqlite } from "../support.js";

test("a guest earns nothing, and keeps their games on signing up", async (t) => {
  const server = await Server.start(t, { file: createFixtureDatabase() });
  const guest = await server.signInFixtureUser();
  runSqlite(server.file, "UPDATE players SET email = NULL, name = NULL, tokens = 0, wins = 0;");
  const won = await guest.move({ id: 2 }, "Ra9");
  assert.deepEqual([won.verdict.result, won.tokens], ["win", 0]);
  assert.deepEqual(await guest.requestApi("leaderboard"), []);
  const profile = await guest.requestApi("sign-up", {
    email: "g@example.org",
    name: "G",
    password,
  });
  assert.deepEqual([profile.tokens, profile.games.length], [0, 6]);
});

test("a player can see and move only in their own games", async (t) => {
  const server = await Server.start(t, { file: createFixtureDatabase() });
  const [ada, signedOut] = [await server.signInFixtureUser(), await server.signInFixtureUser()];
  const oldCookie = signedOut.cookie;
  await signedOut.requestApi("sign-out", {});
  signedOut.cookie = oldCookie;
  for (const other of [server.createClient(), await server.signUp("Bo"), signedOut]) {
    for (const part of ["", "/board", "/pgn", "/progress", "/positions/0"])
      await other.expectError(404, /no such game/, `games/2${part}`);
    for (const part of ["move", "resign"])
      await other.expectError(404, /no such game/, `games/2/${part}`, { move: "Ra9" });
  }
  assert.equal((await ada.requestApi("games/2")).steps, 0);
});

test("names stay text, and secrets are stored only as hashes", async (t) => {
  const server = await Server.start(t);
  const name = `"] [x "<b>'); DROP TABLE games;--\\`;
  const member = await server.signUp(name);
  assert.equal((await member.requestApi("leaderboard"))[0].name, name);
  const pgn = (await member.send(`games/${(await member.createGame()).id}/pgn`)).text;
  assert.ok(pgn.includes(`[White "\\"] [x \\"<b>'); DROP TABLE games;--\\\\"]\n`), pgn);
  const stored = runSqlite(server.file, ".dump");
  assert.ok(!stored.includes(password) && !stored.includes(member.cookie.split("=")[1]));
  assert.equal(statSync(server.file).mode & 0o077, 0);
});

test("signing up checks each field", async (t) => {
  const guest = (await Server.start(t, { file: createFixtureDatabase() })).createClient();
  const validFields = { email: "bo@example.org", name: "Bo", password };
  for (const [status, pattern, change] of [
    [409, /email already/, { email: " ADA@example.org " }],
    [409, /name is taken/, { name: "ada " }],
    [400, /not an email/, { email: "bo" }],
    [400, /one line/, { name: "B\no" }],
    [400, /one line/, { name: "é".repeat(41) }],
    [400, /at least 8/, { password: "short" }],
  ])
    await guest.expectError(status, pattern, "sign-up", { ...validFields, ...change });
  assert.equal(
    (await guest.requestApi("sign-up", { ...validFields, name: "é".repeat(40) })).name.length,
    40,
  );
});

test("a name must be visible, and must not look like another", async (t) => {
  const server = await Server.start(t, { file: createFixtureDatabase() });
  const guest = server.createClient();
  const fields = { email: "bo@example.org", password };
  for (const name of ["\u200b", "\u200d", "\u202eadA", "Bo\u200e", "\u3164", "\u2800", "\u0301"])
    await guest.expectError(400, /visible character/, "sign-up", { ...fields, name });
  for (const name of ["A\u200dda", "\u0410d\u0430", "Ａｄａ", "\u00a0Ada\u3000"])
    await guest.expectError(409, /name is taken/, "sign-up", { ...fields, name });
  await guest.expectError(400, /not an email/, "sign-up", {
    password,
    name: "Bo",
    email: "a>,<b@c",
  });
  for (const name of ["می\u200cخواهم", "👩\u200d💻", "Zoe\u0308"])
    assert.equal((await (await server.signUp(name)).requestApi("me")).name, name.normalize());
});

test("a player changes their name", async (t) => {
  const server = await Server.start(t, { file: createFixtureDatabase() });
  await server.createClient().expectError(401, /Sign in/, "change-name", { name: "Cy" });
  const bo = await server.signUp("Bo");
  await bo.expectError(409, /name is taken/, "change-name", { name: "ADA" });
  assert.equal((await bo.requestApi("change-name", { name: "BO" })).name, "BO");
});

test("changing the password needs the current one, and ends the other sessions", async (t) => {
  const server = await Server.start(t, { file: createFixtureDatabase() });
  const [ada, other] = [await server.signInFixtureUser(), await server.signInFixtureUser()];
  const newPassword = "battery staple";
  await ada.expectError(401, /current password/, "change-password", { password: "x", newPassword });
  await ada.expectError(400, /at least 8/, "change-password", { password, newPassword: "x" });
  assert.equal((await ada.requestApi("change-password", { password, newPassword })).name, "Ada");
  assert.equal((await other.requestApi("me")).name, null);
  const email = "ada@example.org";
  await other.expectError(401, /wrong/, "sign-in", { email, password });
  await other.requestApi("sign-in", { email, password: newPassword });
});

test("the profile has the rank of a player outside the leaderboard", async (t) => {
  const file = createFixtureDatabase();
  runSqlite(
    file,
    "INSERT INTO players (name, tokens) SELECT 'P' || value, 50 FROM generate_series(1, 120);",
  );
  const ada = await (await Server.start(t, { file })).signInFixtureUser();
  const { rank, wins } = await ada.requestApi("me");
  assert.deepEqual([rank, wins, (await ada.requestApi("leaderboard")).length], [121, 1, 100]);
});
