// Runs aiosmtpd on loopback, and reads the messages that it prints.
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

async function findFreePort() {
  const listener = net.createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

export class SmtpServer {
  #output = "";

  /** It is killed when the test ends. */
  static async start(test) {
    const server = new SmtpServer();
    const address = `127.0.0.1:${await findFreePort()}`;
    const child = spawn("aiosmtpd", ["--nosetuid", "--debug", "--listen", address], {
      env: { ...process.env, PYTHONUNBUFFERED: "1" },
    });
    const exited = once(child, "exit");
    server.stop = () => (child.kill(), exited);
    test.after(server.stop);
    server.options = ["--smtp", `smtp://${address}`, "--mail-from", "chess@example.org"];
    child.stdout.on("data", (data) => (server.#output += data));
    const isListening = new Promise((resolve) =>
      child.stderr.on("data", (data) => String(data).includes("listening") && resolve(true)),
    );
    if ((await Promise.race([isListening, exited])) !== true)
      throw new Error("aiosmtpd has exited.");
    return server;
  }

  /** The next message, with its headers. */
  async receive() {
    const terminator = "END MESSAGE";
    for (const deadline = Date.now() + 30000; !this.#output.includes(terminator); await sleep(10))
      if (Date.now() > deadline) throw new Error("No message has arrived.");
    const [message, ...rest] = this.#output.split(terminator);
    this.#output = rest.join(terminator);
    return message;
  }
}
