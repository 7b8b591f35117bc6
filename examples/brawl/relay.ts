/** `npm run brawl`: the usual relay and its flags, with the brawl's rows, rules and built page. */
import { serveGame } from "wirewalk/serve";
import { teacherFlag } from "wirewalk/teacher";
import { BRAWL_MESSAGES } from "./messages.ts";
import { createBrawl } from "./rules.ts";

await serveGame({
  folder: import.meta.dirname,
  messages: BRAWL_MESSAGES,
  createGame: createBrawl,
  flags: [teacherFlag],
});
