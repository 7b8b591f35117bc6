/** `npm run dev`. tsx restarts this on a change to the relay's code, and Vite reloads the page on a change to its own. */
import { livePages } from "./live-pages.ts";
import { serveCommand } from "./serve.ts";

await serveCommand(await livePages()).parseAsync();
