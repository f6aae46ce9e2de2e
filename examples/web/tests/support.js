// Starts servers on temporary databases, and sends them requests. ANYCHESS_BIN is the directory of
// the executables.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import http from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const bin =
  process.env.ANYCHESS_BIN ?? fileURLToPath(new URL("../../../build/test/bin", import.meta.url));
export const getProgramPath = (name) => join(bin, name);
export const password = "correct horse";

const temporaryDirectory = mkdtempSync(join(tmpdir(), "anychess-web-"));
process.on("exit", () => rmSync(temporaryDirectory, { recursive: true }));
let fileCount = 0;
export const getTemporaryPath = () => join(temporaryDirectory, `${fileCount++}.db`);

export const runSqlite = (file, input) =>
  execFileSync("sqlite3", ["-cmd", ".timeout 5000", file], { input, encoding: "utf8" }).trim();

/** A database of version 1, in which ada@example.org has the games that the file describes. */
export function createFixtureDatabase() {
  const file = getTemporaryPath();
  runSqlite(file, readFileSync(new URL("version-1.sql", import.meta.url)));
  return file;
}

/** The fixture, with ada@example.org's newest open game at `fen`. */
export function createPositionDatabase(variant, fen, seat = 0) {
  const file = createFixtureDatabase();
  runSqlite(
    file,
    `UPDATE games SET variant = '${variant}', seat = ${seat}, saved =
       json_set(saved, '$.variant', '${variant}', '$.start', '${fen}', '$.position', '${fen}') WHERE id = 6;`,
  );
  return file;
}

export class Server {
  /** It is killed when the test ends. */
  static async start(test, { file = getTemporaryPath(), port = 0, options = [] } = {}) {
    const server = new Server();
    const child = spawn(
      getProgramPath("anychess-web"),
      ["--db", file, "--port", port, "--seed", 1, ...options],
      { stdio: ["ignore", "pipe", "inherit"] },
    );
    const exited = once(child, "exit");
    server.stop = (signal = "SIGKILL") => (child.kill(signal), exited);
    test.after(() => server.stop());
    const [firstOutput] = await Promise.race([once(child.stdout, "data"), exited]);
    server.url = String(firstOutput).match(/http:\S+/)[0];
    server.file = file;
    server.restart = async () => {
      await server.stop();
      return Server.start(test, { file, port: new URL(server.url).port, options });
    };
    return server;
  }

  /** `localAddress` is the loopback address from which it connects. */
  createClient(localAddress) {
    return new Client(this.url, localAddress);
  }

  async signUp(name) {
    const client = this.createClient();
    await client.requestApi("sign-up", { email: `${fileCount++}@example.org`, name, password });
    return client;
  }

  async signInFixtureUser() {
    const client = this.createClient();
    await client.requestApi("sign-in", { email: "ada@example.org", password });
    return client;
  }
}

class Client {
  cookie = "";

  constructor(url, localAddress) {
    this.url = url;
    this.localAddress = localAddress;
  }

  /** A string body is sent unchanged. */
  async send(path, body, headers = {}) {
    const request = http.request(new URL(path, `${this.url}/api/`), {
      method: body === undefined ? "GET" : "POST",
      agent: false,
      localAddress: this.localAddress,
      headers: { Cookie: this.cookie, "Content-Type": "application/json", ...headers },
    });
    request.end(typeof body === "object" ? JSON.stringify(body) : body);
    const [response] = await once(request, "response");
    for (const header of response.headers["set-cookie"] ?? []) {
      const [pair] = header.split(";");
      const name = pair.slice(0, pair.indexOf("=") + 1);
      const others = this.cookie.split("; ").filter((other) => other && !other.startsWith(name));
      this.cookie = [...others, pair].join("; ");
    }
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }

  async requestApi(path, body) {
    const response = await this.send(path, body);
    assert.equal(response.status, 200, response.text);
    return JSON.parse(response.text);
  }

  async expectError(status, pattern, ...request) {
    const response = await this.send(...request);
    assert.equal(response.status, status, response.text);
    assert.match(JSON.parse(response.text).error, pattern);
  }

  createGame(variant = "knight", level = "easy", seat = 0) {
    return this.requestApi("games", { variant, level, seat });
  }

  move(game, move) {
    return this.requestApi(`games/${game.id}/move`, { move });
  }

  /** Polls until it is this player's turn or the game is over. */
  async waitForTurn(game) {
    while (game.turn !== game.seat && !game.verdict) {
      const { steps } = await this.requestApi(`games/${game.id}/progress/after/${game.steps}`);
      if (steps !== game.steps) game = await this.requestApi(`games/${game.id}`);
    }
    return game;
  }
}

/** The full-strength engine's move, which beats Easy. */
export function searchBestMove({ variant, start, history }) {
  const input = `setoption name UCI_Variant value ${variant}
position fen ${start} moves ${history.map((move) => move.uci).join(" ")}
go nodes 100000\n`;
  return execFileSync(getProgramPath("anychess"), ["uci"], { input, encoding: "utf8" }).match(
    /bestmove (\S+)/,
  )[1];
}
