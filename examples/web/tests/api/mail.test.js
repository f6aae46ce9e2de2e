import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import test from "node:test";
import { SmtpServer } from "../smtp_server.js";
import {
  Server,
  createFixtureDatabase,
  getProgramPath,
  getTemporaryPath,
  password,
  runSqlite,
} from "../support.js";

const email = "ada@example.org";
const newPassword = "battery staple";
const getToken = (text) => text.match(/=([0-9a-f]{64})/)[1];

async function startServers(t, options = []) {
  const smtp = await SmtpServer.start(t);
  const file = createFixtureDatabase();
  return { smtp, server: await Server.start(t, { file, options: [...smtp.options, ...options] }) };
}

test("a mailed link resets the password once, and ends the old sessions", async (t) => {
  const { smtp, server } = await startServers(t);
  const [signedIn, visitor] = [await server.signInFixtureUser(), server.createClient()];
  const unknown = await visitor.requestApi("send-reset-link", { email: "nobody@example.org" });
  assert.deepEqual(
    await visitor.requestApi("send-reset-link", { email: " Ada@example.org" }),
    unknown,
  );
  const message = await smtp.receive();
  assert.match(message, /^To: <ada@example.org>$/m);
  assert.ok(message.includes(`\n${server.url}/#reset=`));
  const token = getToken(message);
  assert.ok(!runSqlite(server.file, ".dump").includes(token));
  await visitor.requestApi("send-reset-link", { email });
  const secondToken = getToken(await smtp.receive());

  await signedIn.expectError(404, /expired/, "confirm-email", { token });
  await visitor.expectError(400, /at least 8/, "reset-password", { token, newPassword: "short" });
  const profile = await visitor.requestApi("reset-password", { token, newPassword });
  assert.deepEqual([profile.name, profile.tokens, profile.isEmailConfirmed], ["Ada", 25, true]);
  for (const used of [token, secondToken])
    await visitor.expectError(404, /been used/, "reset-password", { token: used, newPassword });
  assert.equal((await signedIn.requestApi("me")).name, null);
  await signedIn.expectError(401, /wrong/, "sign-in", { email, password });
  await signedIn.requestApi("sign-in", { email, password: newPassword });
});

test("links expire, name the public origin, and are limited for each email", async (t) => {
  const { smtp, server } = await startServers(t, ["--origin", "https://chess.example"]);
  const visitor = server.createClient();
  for (let i = 0; i < 5; i++) await visitor.requestApi("send-reset-link", { email });
  await visitor.expectError(429, /5 messages/, "send-reset-link", { email });
  const message = await smtp.receive();
  assert.ok(message.includes("\nhttps://chess.example/#reset="));
  runSqlite(server.file, "UPDATE links SET expires = expires - 3600;");
  await visitor.expectError(404, /expired/, "reset-password", {
    token: getToken(message),
    newPassword,
  });
});

test("an email is confirmed once, and only from its own account", async (t) => {
  const { smtp, server } = await startServers(t);
  const bo = await server.signUp("Bo");
  const token = getToken(await smtp.receive());
  for (const other of [server.createClient(), await server.signInFixtureUser()])
    await other.expectError(401, /sign in/, "confirm-email", { token });
  await bo.expectError(404, /expired/, "reset-password", { token, newPassword });
  assert.equal((await bo.requestApi("me")).isEmailConfirmed, false);
  assert.equal((await bo.requestApi("confirm-email", { token })).isEmailConfirmed, true);
  await bo.expectError(404, /been used/, "confirm-email", { token });
  await bo.expectError(409, /no email to confirm/, "send-confirmation", {});
});

test("signing up works while the mail server is down", async (t) => {
  const { smtp, server } = await startServers(t);
  await smtp.stop();
  assert.equal((await (await server.signUp("Bo")).requestApi("me")).name, "Bo");
});

test("with no mail server, the operator prints a link beside the running server", async (t) => {
  const server = await Server.start(t, { file: createFixtureDatabase() });
  const visitor = server.createClient();
  assert.deepEqual(await visitor.requestApi("sign-in-methods"), { mail: false, provider: null });
  await visitor.expectError(404, /operator/, "send-reset-link", { email });
  const printLink = (file, address) =>
    spawnSync(getProgramPath("anychess-web"), ["--db", file, "--reset-link", address], {
      encoding: "utf8",
    });
  assert.match(printLink(server.file, "bo@example.org").stderr, /no account/);
  const missing = getTemporaryPath();
  assert.deepEqual([printLink(missing, email).status, existsSync(missing)], [1, false]);
  const token = getToken(printLink(server.file, email).stdout);
  const profile = await visitor.requestApi("reset-password", { token, newPassword });
  assert.deepEqual([profile.name, profile.isEmailConfirmed], ["Ada", false]);
});
