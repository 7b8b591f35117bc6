import { serveGame } from "wirewalk/serve";
import { messages } from "../messages.ts";
import { myGame } from "./game.ts";

await serveGame({ messages, createGame: myGame });
