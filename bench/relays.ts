/** The relays under test, and how to start each. */
import { fileURLToPath } from "node:url";

const fromHere = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
/** This file runs from bench/dist/bench/. */
export const inRepository = (path: string): string => fromHere(`../../../${path}`);

const WIREWALK = [inRepository("dist/node/relay/main.js"), "--port", "0"];

interface Setting {
  largestRoom: number;
  mapFile: string | undefined;
}

const wirewalk = ({ mapFile }: Setting): string[] => (mapFile ? [...WIREWALK, "--map", mapFile] : WIREWALK);
/** To let a client reconnect Colyseus needs the global WebSocket, which Node 20 keeps behind a flag. */
const COLYSEUS = [...("WebSocket" in globalThis ? [] : ["--experimental-websocket"]), fromHere("peers/colyseus.js")];
const colyseus = ({ largestRoom }: Setting): string[] => [...COLYSEUS, String(largestRoom)];

/** `searchFrom` is only where the search for the largest room begins. A poor guess costs time, not accuracy. */
export const RELAYS = {
  wirewalk: { label: "Wirewalk", searchFrom: 4000, command: wirewalk },
  ws: { label: "ws loop", searchFrom: 400, command: () => [fromHere("peers/ws-loop.js")] },
  "socket.io": { label: "Socket.IO", searchFrom: 300, command: () => [fromHere("peers/socket-io.js")] },
  "colyseus-broadcast": { label: "Colyseus broadcast", searchFrom: 380, command: colyseus },
  "colyseus-state": { label: "Colyseus state patches", searchFrom: 3700, command: colyseus },
  "colyseus-tuned": {
    label: "Colyseus, patchRate 1 ms",
    searchFrom: 400,
    command: (setting) => [...colyseus(setting), "1"],
  },
} satisfies Record<string, { label: string; searchFrom: number; command(setting: Setting): string[] }>;

export type RelayName = keyof typeof RELAYS;
