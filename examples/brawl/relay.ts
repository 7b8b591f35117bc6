/** `npm run brawl`: the usual relay and its flags, with the brawl's rows, rules and page. */
import { livePages } from "../../relay/cli/live-pages.ts";
import { serveCommand } from "../../relay/cli/serve.ts";
import { BRAWL_MESSAGES } from "./messages.ts";
import { createBrawl } from "./rules.ts";

const pages = await livePages({ cacheDir: "node_modules/.vite-brawl" }, "/examples/brawl/index.html");
await serveCommand({ ...pages, messages: BRAWL_MESSAGES, createGame: createBrawl }).parseAsync();
