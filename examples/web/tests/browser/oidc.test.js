import { sign } from "node:crypto";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { OidcProvider, generateKey } from "../oidc_provider.js";
import { createFixtureDatabase, getProgramPath, password, runSqlite } from "../support.js";

test("an identity gets one account, which keeps the guest's games", async (t) => {
  for (const likeGoogle of [true, false]) {
    const provider = await OidcProvider.start(t, { likeGoogle });
    const guest = provider.server.createClient();
    await guest.createGame();
    const { name, email, isEmailConfirmed, hasPassword } = await provider.signIn(guest);
    assert.deepEqual([email, isEmailConfirmed, hasPassword], ["cy@example.org", true, false]);
    await guest.expectError(401, /wrong/, "sign-in", { email, password });
    provider.user.email = "changed@example.org";
    const again = await provider.signIn();
    assert.deepEqual([again.name, again.games.length], [name, 1]);
  }
});

test("accounts are joined by email only if both sides have verified it", async (t) => {
  const provider = await OidcProvider.start(t, { file: createFixtureDatabase() });
  const { server } = provider;
  provider.user = { sub: "1", email: "Ada@example.org", email_verified: true };
  const visitor = server.createClient();
  await visitor.expectError(409, /not confirmed/, "oidc/finish", await provider.authorize(visitor));
  runSqlite(server.file, "UPDATE players SET is_email_confirmed = 1;");
  assert.equal((await provider.signIn()).name, "Ada");
  for (const [sub, email_verified] of [
    ["2", false],
    ["3", undefined],
    ["4", "false"],
  ]) {
    provider.user = { sub, email: "ada@example.org", email_verified };
    const { email, tokens } = await provider.signIn();
    assert.deepEqual([email, tokens], [null, 0]);
  }
});

test("a signed-in player links an identity, and a password reset unlinks it", async (t) => {
  const provider = await OidcProvider.start(t, { file: createFixtureDatabase() });
  const { server } = provider;
  const linked = await provider.signIn(await server.signInFixtureUser());
  assert.deepEqual([linked.hasIdentity, linked.isEmailConfirmed], [true, false]);
  assert.equal((await provider.signIn()).name, "Ada");
  const bo = await server.signUp("Bo");
  await bo.expectError(409, /another account/, "oidc/finish", await provider.authorize(bo));
  const options = ["--db", server.file, "--reset-link", "ada@example.org"];
  const token = String(execFileSync(getProgramPath("anychess-web"), options))
    .trim()
    .split("=")[1];
  await server.createClient().requestApi("reset-password", { token, newPassword: password });
  assert.notEqual((await provider.signIn()).name, "Ada");
});

test("a code works once, and only in the browser that began its flow", async (t) => {
  const provider = await OidcProvider.start(t);
  const [owner, other] = [provider.server.createClient(), provider.server.createClient()];
  const response = await provider.authorize(owner);
  await other.expectError(400, /another browser/, "oidc/finish", response);
  const { state } = await provider.authorize(other);
  await other.expectError(400, /another browser/, "oidc/finish", response);
  // The state is right, so it is the provider that rejects the code verifier.
  await other.expectError(502, /has failed/, "oidc/finish", { code: response.code, state });
  const fresh = await provider.authorize(owner);
  other.cookie = owner.cookie;
  await owner.requestApi("oidc/finish", fresh);
  await other.expectError(502, /has failed/, "oidc/finish", fresh);
});

test("an ID token with a wrong signature or claim is rejected", async (t) => {
  const provider = await OidcProvider.start(t);
  const encode = (json) => Buffer.from(JSON.stringify(json)).toString("base64url");
  const alter =
    (changes, key = provider.key, alg = "RS256") =>
    (token) => {
      const claims = JSON.parse(Buffer.from(token.split(".")[1], "base64url"));
      const text = `${encode({ alg })}.${encode({ ...claims, ...changes })}`;
      return `${text}.${key ? sign("sha256", Buffer.from(text), key).toString("base64url") : ""}`;
    };
  const client = provider.server.createClient();
  for (provider.alterIdToken of [
    alter({ iss: "https://other.example" }),
    alter({ aud: "other" }),
    alter({ aud: ["anychess", "other"] }),
    alter({ azp: "other" }),
    alter({ exp: Date.now() / 1000 - 120 }),
    alter({ nonce: "other" }),
    alter({ nonce: undefined }),
    alter({ sub: "" }),
    alter({}, generateKey()),
    alter({}, null, "none"),
    () => "text",
  ])
    await client.expectError(502, /has failed/, "oidc/finish", await provider.authorize(client));
  provider.alterIdToken = alter({});
  assert.equal((await provider.signIn(client)).email, "cy@example.org");
});
