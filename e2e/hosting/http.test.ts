import { afterEach, expect, test } from "vitest";
import { plainClient } from "../support/plain-client.ts";
import { clearStage, getJson, player, rawSocket, relayWith } from "./stage.ts";

afterEach(clearStage);

test("/rooms counts players, and forgets an empty room", async () => {
  const relay = await relayWith();
  const [, , lonely] = [await player(relay), await player(relay), await player(relay, '<b>"ü"</b>')];
  await plainClient(relay.url, "has sent nothing");
  const lobby = { name: "lobby", players: 2 };
  expect(await getJson(relay, "rooms")).toEqual([lobby, { name: '<b>"ü"</b>', players: 1 }]);
  lonely.send("Leave;me");
  await expect.poll(() => getJson(relay, "rooms")).toEqual([lobby]);
});

test("allowed origins, however they were typed, may connect and list rooms; others may not", async () => {
  const typed = ["HTTPS://Pages.test:443/my-game/?room=1", "http://second.test:81"];
  const relay = await relayWith("--allow-origin", typed[0], "--allow-origin", typed[1]);
  const sharedWith = async (origin) =>
    (await fetch(`${relay.url}rooms`, { headers: { origin } })).headers.get("access-control-allow-origin");

  for (const origin of ["https://pages.test", "http://second.test:81", new URL(relay.url).origin]) {
    expect((await player(relay, "lobby", { origin })).all("Welcome;")).toHaveLength(1);
    expect(await sharedWith(origin)).toBe(origin);
  }
  for (const origin of ["http://pages.test", "http://second.test", "null"]) {
    await expect(player(relay, "lobby", { origin })).rejects.toThrow("403");
    expect(await sharedWith(origin)).toBeNull();
  }
  await relay.printed(/http:\/\/pages\.test.*--allow-origin/);
});

test("/metrics and /status count what happened, and name no player, address or token", async () => {
  const relay = await relayWith();
  const session = await plainClient(relay.url, "my-room");
  session.send("Hello", "Enter;me;0;0;0;0;My Name");
  await expect.poll(() => session.all("Enter;")).toHaveLength(1);
  session.socket.terminate();
  await player(relay);
  await expect.poll(async () => (await getJson(relay, "status")).peers).toEqual({ players: 2, away: 1, handshakes: 0 });

  const scrape = async () => (await fetch(`${relay.url}metrics`)).text();
  await scrape();
  const metrics = await scrape();
  const expected = ["rooms 2", "players 2", "players_away 1", "received_frames_total 3", "window_packets 2"];
  expect(metrics.split("\n")).toEqual(expect.arrayContaining(expected.map((line) => `wirewalk_${line}`)));
  expect(metrics).toContain("# TYPE wirewalk_sent_bytes_total counter");
  expect(metrics).toContain("nodejs_eventloop_lag_p99_seconds");
  expect(metrics).not.toContain("my-room");
  const everything = metrics + JSON.stringify(await getJson(relay, "status"));
  for (const secret of ["127.0.0.1", "My Name", session.frames[0].split(";")[2]]) {
    expect(everything).not.toContain(secret);
  }
});

test("pages are checked on each visit, and their assets are compressed and kept for good", async () => {
  const relay = await relayWith();
  const page = await fetch(relay.url);
  expect(page.headers.get("cache-control")).toBe("no-cache");
  expect((await fetch(relay.url, { headers: { "if-none-match": page.headers.get("etag") } })).status).toBe(304);

  const [, script] = /<script [^>]*src="(.+?)"/.exec(await page.text());
  const bodies = new Set();
  for (const encoding of ["br", "gzip", "identity"]) {
    const asset = await fetch(new URL(script, relay.url), { headers: { "accept-encoding": encoding } });
    expect(asset.headers.get("content-encoding") ?? "identity").toBe(encoding);
    expect(asset.headers.get("content-type")).toBe("text/javascript");
    expect(asset.headers.get("cache-control")).toContain("immutable");
    bodies.add(await asset.text());
  }
  expect(bodies.size).toBe(1);
  expect((await fetch(`${relay.url}assets/missing.js`)).headers.get("cache-control")).toBeNull();
});

test("the policy keeps a page to its own relay unless it names another", async () => {
  const relay = await relayWith();
  const policyOf = async (path) => (await fetch(relay.url + path)).headers.get("content-security-policy");
  expect(await policyOf("")).toMatch(/^default-src 'self';/);
  expect(await policyOf("")).not.toMatch(/script-src/);
  expect(await policyOf("")).toMatch(/connect-src 'self' data: blob:$/);
  expect(await policyOf("?relay=https://other.test")).toMatch(/connect-src .*wss:/);
});

test("a page without its slash is redirected by a relative URL", async () => {
  const relay = await relayWith();
  const reply = await fetch(`${relay.url}monitor?a=1`, { redirect: "manual" });
  expect(new URL(reply.headers.get("location"), "https://a.test/game/monitor").href).toBe(
    "https://a.test/game/monitor/?a=1",
  );
  expect((await fetch(`${relay.url}monitor`)).status).toBe(200);
});

test("a malformed request gets an answer, and harms nobody", async () => {
  const relay = await relayWith();
  const upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\n";
  for (const [line, headers, status] of [
    ["GET //", "", 200],
    ["GET /%E0%A4%A", "", 404],
    ["GET /%00", "", 404],
    ["GET /../../package.json", "", 404],
    ["GET /%2e%2e/node/relay/main.js", "", 404],
    ["GET /index.html/more", "", 404],
    [`GET /${"a".repeat(5000)}`, "", 404],
    ["GET http://[", "", 400],
    ["GET *", "", 400],
    ["POST /rooms", "", 405],
    ["GET /", "Range: bytes=10-5\r\n", 200],
    ["GET /elsewhere", upgrade, 404],
    ["GET http://[", upgrade, 404],
    ["GET /ws?room=%E0%A4%A", upgrade, 400],
  ]) {
    const visitor = await rawSocket(relay.port);
    visitor.socket.write(`${line} HTTP/1.1\r\nHost: a.test\r\n${headers}\r\n`);
    await expect.poll(visitor.text, { message: line }).toMatch(`HTTP/1.1 ${status} `);
  }
  expect((await player(relay)).all("Welcome;")).toHaveLength(1);
  expect(relay.output().trim().split("\n")).toHaveLength(1);
});

test("a visitor that never finishes a request is dropped, and an idle player is not", async () => {
  const relay = await relayWith();
  const idle = await player(relay);
  const [silent, halfway] = [await rawSocket(relay.port), await rawSocket(relay.port)];
  halfway.socket.write("GET / HTTP/1.1\r\nHo");
  await Promise.all([silent.closed, halfway.closed]);
  expect(halfway.text()).toContain("408");
  idle.send("Say;me;still here");
  await expect.poll(() => idle.all("Say;")).toHaveLength(1);
});

test("a private room is in no list, though its players are counted", async () => {
  const relay = await relayWith();
  const [first] = [await player(relay, ".Hidden"), await player(relay, " .hidden"), await player(relay, "a.b")];
  await expect.poll(() => first.all("Enter;")).toHaveLength(2);
  expect(await getJson(relay, "rooms")).toEqual([{ name: "a.b", players: 1 }]);
  const status = await getJson(relay, "status");
  expect(status.peers.players).toBe(3);
  const metrics = await (await fetch(`${relay.url}metrics`)).text();
  expect(JSON.stringify(status) + metrics + relay.output()).not.toMatch(/hidden/i);
});

test("names that look alike are one room", async () => {
  const relay = await relayWith();
  for (const room of ["5B", "5b", "lobby ", "lobby", "caf\u00e9", "cafe\u0301", "5\x1bb"]) await player(relay, room);
  expect(await getJson(relay, "rooms")).toEqual([
    { name: "5b", players: 3 },
    { name: "lobby", players: 2 },
    { name: "caf\u00e9", players: 2 },
  ]);
});

test("on loopback, a plain-http page under a public name is refused though Host matches", async () => {
  const rebound = { origin: "http://rebound.test", headers: { host: "rebound.test" } };
  await expect(player(await relayWith(), "lobby", rebound)).rejects.toThrow("403");
  for (const flags of [
    ["--host", "0.0.0.0"],
    ["--public-url", rebound.origin],
  ]) {
    expect((await player(await relayWith(...flags), "lobby", rebound)).all("Welcome;")).toHaveLength(1);
  }
});

test("a request that offers h2c is answered as if it had not, on a connection that stays usable", async () => {
  const visitor = await rawSocket((await relayWith()).port);
  const offer = "Host: a.test\r\nConnection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: \r\n";
  const statuses = () => [...visitor.text().matchAll(/HTTP\/1.1 (\d+)/g)].map(([, status]) => Number(status));
  const cases = { "/healthz": 200, "/rooms": 200, "/metrics": 200, "/": 200, "/monitor": 302, "/ws": 404 };
  for (const [index, path] of Object.keys(cases).entries()) {
    visitor.socket.write(`GET ${path} HTTP/1.1\r\n${offer}\r\n`);
    await expect.poll(statuses).toHaveLength(index + 1);
  }
  expect(statuses()).toEqual(Object.values(cases));
});
