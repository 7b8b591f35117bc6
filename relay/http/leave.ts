/**
 * `POST /leave`, with a session's token as the body. A closing page sends this with `navigator.sendBeacon`,
 * which works even when its WebSocket is already down. The token is the only proof needed, so any origin may post.
 */
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Relay } from "../core/relay.ts";

const MAX_BODY_BYTES = 64;

/** The answer is always the same, so it does not show whether a token is real. */
export function leave(core: Relay, request: IncomingMessage, response: ServerResponse): void {
  let body = "";
  request.setEncoding("latin1").on("data", (text: string) => {
    if (body.length <= MAX_BODY_BYTES) body += text;
  });
  request.on("end", () => {
    if (body.length <= MAX_BODY_BYTES) core.peers.byToken.get(body.trim())?.onPageClosing();
    response.writeHead(204).end();
  });
}
