import { serveGame } from "wirewalk/serve";
import { teacherFlag } from "wirewalk/teacher";
import { messages } from "../messages.ts";
import { myGame } from "./game.ts";

await serveGame({ messages, createGame: myGame, flags: [teacherFlag] });
