#!/usr/bin/env node
import { createRequire } from "node:module";
import { botsCommand } from "../lab/bots/command.ts";
import { checkCommand } from "../lab/check/command.ts";
import { serveCommand } from "./cli/serve.ts";

const { version } = createRequire(import.meta.url)("wirewalk/package.json");
const program = serveCommand().version(version).enablePositionalOptions();
program.addCommand(botsCommand().copyInheritedSettings(program));
program.addCommand(checkCommand());

await program.parseAsync();
