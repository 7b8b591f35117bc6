/** The types that a game is written against, under one name. The files that they come from do not import this one. */
export type { Player, Room } from "../core/room-api.ts";
export type { Doors } from "./doors.ts";
export type { Keys } from "./keys.ts";
export type { CreateGame, Game, GameMessageName, Handlers, Module } from "./modules.ts";
export type { Quota } from "./quota.ts";
export type { CanSee, Sight } from "./sight.ts";
export type { Speeds } from "./speeds.ts";
export type { PlayerWalker, Walker, WalkerAt } from "./walker.ts";
export type { Walkers } from "./walkers.ts";
