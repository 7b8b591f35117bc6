#!/usr/bin/env node
import { createRequire } from "node:module";
import { botsCommand } from "../lab/bots/command.ts";
import { checkCommand } from "../lab/check/command.ts";
import { newCommand } from "../lab/new/command.ts";
import { tapCommand } from "../lab/tap/command.ts";
import { teacherFlag } from "../lab/teacher/relay/flag.ts";
import { serveCommand } from "./cli/serve.ts";

const { version } = createRequire(import.meta.url)("wirewalk/package.json");
const program = serveCommand({}, [teacherFlag]).version(version).enablePositionalOptions();
program.addCommand(botsCommand().copyInheritedSettings(program));
program.addCommand(newCommand().copyInheritedSettings(program));
program.addCommand(checkCommand());
program.addCommand(tapCommand().copyInheritedSettings(program));

await program.parseAsync();
