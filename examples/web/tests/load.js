// A benchmark: 100 concurrent games of Knight Chess, polled as the page polls them. It measures the
// response time of each move. With `hyper4`, it instead measures one game at Easy beside a guest who
// keeps eight games of hyper4 searching. Usage: node load.js [LEVEL|hyper4] [SECONDS]
import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "./support.js";

const [scenario = "medium", seconds = 20] = process.argv.slice(2);
const [level, guestCount] = scenario === "hyper4" ? ["easy", 1] : [scenario, 100];
const server = await Server.start({ after: (stop) => process.once("exit", stop) });
const responses = [];
const replies = [];

async function play(guest, game, end) {
  while (performance.now() < end) {
    await sleep(Math.random() * 500);
    if (game.verdict) game = await guest.createGame("knight", level);
    const sent = performance.now();
    game = await guest.move(game, game.moves[Math.floor(Math.random() * game.moves.length)].uci);
    responses.push(performance.now() - sent);
    game = await guest.waitForTurn(game);
    replies.push(performance.now() - sent);
  }
}

const guests = Array.from({ length: guestCount }, () => server.createClient());
const games = await Promise.all(guests.map((guest) => guest.createGame("knight", level)));
const heavyGuest = server.createClient();
for (let i = 0; scenario === "hyper4" && i < 8; i++)
  await heavyGuest.createGame("hyper4", "difficult", 1);
const end = performance.now() + seconds * 1000;
await Promise.all(guests.map((guest, index) => play(guest, games[index], end)));
await server.stop();
console.log(`${responses.length} moves against ${level}, with no error`);
for (const [name, times] of [
  ["response", responses],
  ["engine move", replies],
]) {
  times.sort((a, b) => a - b);
  const getPercentile = (fraction) => times[Math.floor(fraction * (times.length - 1))].toFixed(1);
  console.log(
    `${name}, ms: median ${getPercentile(0.5)}, 99th percentile ${getPercentile(0.99)}, max ${getPercentile(1)}`,
  );
}
