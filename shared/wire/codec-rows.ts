/** The rules that every row of a message table must keep, so that the other end can read what is written. */
import { type Field, quote, show } from "./fields.ts";
import { LINK_MESSAGES } from "./link-messages.ts";
import type { Delivery, Row } from "./table.ts";

/** A client that lacks a row goes by the name alone, and both ends must count alike. */
export function deliveryByName(name: string): Delivery {
  if (Object.hasOwn(LINK_MESSAGES, name)) return "link";
  return name.startsWith("~") ? "droppable" : "reliable";
}

export function checkRow(name: string, { delivery, toRelay, toClient }: Row): void {
  if (name.includes(";")) throw new TypeError(`a message's name cannot hold ";", as ${quote(name)} does`);
  if ((delivery === "coalesced" ? "reliable" : delivery) !== deliveryByName(name)) {
    throw new TypeError(`a message called ${quote(name)} must be ${deliveryByName(name)}, not ${delivery}`);
  }
  checkFields(name, toRelay);
  checkFields(name, toClient);
}

function checkFields(name: string, fields: Record<string, Field<unknown>> = {}): void {
  const lastKey = Object.keys(fields).at(-1);
  for (const [key, field] of Object.entries(fields)) {
    if (typeof field?.write !== "function") {
      throw new TypeError(`${name}'s "${key}" is ${show(field)}, not a field such as word or text()`);
    }
    if (field.isRest && key !== lastKey) {
      throw new TypeError(`${name}'s "${key}" reads to the end of the message, so it must be the last field`);
    }
  }
}
