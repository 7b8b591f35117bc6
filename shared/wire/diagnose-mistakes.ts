/**
 * The ways in which a first program gets framing wrong, and how each looks in the bytes.
 * None may fit right frames, wherever the network has cut them. The few exceptions say so.
 */
import { MAX_CLIENT_FRAME_BYTES, SHORT_PREFIX_BYTES } from "./frames.ts";

export interface Mistake {
  /** A right frame whose last bytes have not come yet looks the same. */
  mayBeStall?: true;
  name: string;
  /** What is wrong, then what is right. */
  cause: string;
  /** `bytes` start where the sender began a frame, and may end anywhere. */
  fits(bytes: Uint8Array): boolean;
}

/** The first that fits is the answer. */
export const MISTAKES: readonly Mistake[] = [
  {
    name: "http",
    cause: "HTTP on a raw TCP connection; a browser or a WebSocket needs the HTTP port",
    fits: (bytes) => /^(GET |POST |HTTP\/)/.test(headOf(bytes)),
  },
  {
    name: "byte-order-mark",
    cause: "a byte order mark, as C#'s StreamWriter adds; write bytes to the stream itself",
    fits: (bytes) => headOf(bytes).startsWith("\xef\xbb\xbf"),
  },
  {
    name: "digits",
    cause: "a count written as digits; send it as two bytes, low byte first",
    fits: (bytes) => /^\d{2,}\W?[A-Z][a-z]|^\d[ :;|]?[A-Z][a-z]/.test(headOf(bytes)) && !hasOneBytePrefix(bytes),
  },
  {
    name: "four-bytes",
    cause: "a four-byte prefix; it must be two bytes",
    fits: (bytes) => countOf(bytes) > 0 && countOf(bytes, 2) === 0 && isText(bytes[4]),
  },
  {
    name: "four-bytes-big-endian",
    cause: "a four-byte big-endian prefix; it must be two, low byte first",
    fits: (bytes) => countOf(bytes) === 0 && isText(bytes[4]),
  },
  {
    name: "one-byte",
    cause: "a one-byte prefix, as C#'s BinaryWriter.Write(string) makes; write a ushort count, then the bytes",
    fits: (bytes) => hasOneBytePrefix(bytes) || hasSevenBitPrefix(bytes),
  },
  {
    name: "two-prefixes",
    cause: "a second, one-byte prefix, which C#'s BinaryWriter.Write(string) adds; write the bytes, not the string",
    fits: (bytes) => bytes[2] === countOf(bytes) && startsName(bytes, 3) && !startsName(bytes, 2),
  },
  {
    name: "no-prefix",
    cause: "no prefix; send the byte count first, as a little-endian uint16",
    fits: (bytes) => isText(bytes[0]) && isText(bytes[1]) && !startsName(bytes, 2),
  },
  {
    name: "utf-16",
    cause: "UTF-16 text, as C#'s Encoding.Unicode makes; use UTF-8",
    fits: (bytes) => isText(bytes[2]) && bytes[3] === 0 && isText(bytes[4]) && bytes[5] === 0,
  },
  {
    name: "big-endian",
    cause: "a big-endian prefix; the low byte goes first",
    fits: hasBigEndianPrefix,
  },
  {
    name: "counts-prefix",
    mayBeStall: true,
    cause: "a count that includes the two bytes of the prefix; count the text alone",
    fits: (bytes) => {
      const count = countOf(bytes);
      return count > SHORT_PREFIX_BYTES && isText(bytes[2]) && endsFrameAt(bytes, count) && !isText(bytes[count + 1]);
    },
  },
  {
    name: "terminator",
    cause: "a line break or a zero after the text; send nothing but the bytes that were counted",
    fits: (bytes) => {
      const rest = bytes.subarray(endOfFrame(bytes));
      const [terminator] = /^(\r?\n|\0)/.exec(headOf(rest)) ?? [];
      return terminator !== undefined && !startsFrame(rest) && endsFrameAt(rest, terminator.length);
    },
  },
  {
    name: "counts-characters",
    cause: "a prefix that counts characters; encode the text as UTF-8 first, and count its bytes",
    fits: countsCharacters,
  },
  {
    name: "other-encoding",
    cause: "text in another encoding, such as GBK; use UTF-8",
    fits: (bytes) =>
      isText(bytes[2]) && endsFrameAt(bytes, endOfFrame(bytes)) && wholeCharactersOf(bodyOf(bytes)) === undefined,
  },
  {
    name: "welcome-fields",
    cause: "a Welcome with the wrong fields; it is Welcome;id;token;received;now, such as Welcome;1;;0;0",
    fits: (bytes) => {
      const isWelcome = headOf(bodyOf(bytes)).startsWith("Welcome") && endsFrameAt(bytes, endOfFrame(bytes));
      return isWelcome && !/^Welcome;[^;]+;[^;]*;\d+;[^;]+/.test(wholeCharactersOf(bodyOf(bytes)) ?? "");
    },
  },
];

const LONG_PREFIX_BYTES = 6;
const HEAD_BYTES = 8;
/** Bytes below this are never in a text, so they are likely to be the high byte of a count. */
const TAB = 0x09;

/** Where the first frame ends, if its prefix is right. That may be past the end of the bytes. */
export function endOfFrame(bytes: Uint8Array): number {
  if (countOf(bytes) !== 0) return SHORT_PREFIX_BYTES + countOf(bytes);
  return LONG_PREFIX_BYTES + countOf(bytes, 2) + countOf(bytes, 4) * 0x10000;
}

/** Whether the first frame has its right count, but is not UTF-8 or is too long for a client. */
export function mayBeRefused(bytes: Uint8Array): boolean {
  const body = bodyOf(bytes);
  const isBad = body.length > MAX_CLIENT_FRAME_BYTES || wholeCharactersOf(body) === undefined;
  return isBad && endsFrameAt(bytes, endOfFrame(bytes));
}

function hasOneBytePrefix(bytes: Uint8Array): boolean {
  const [count = 0] = bytes;
  if (count === 0 || count > 0x7f || !isText(bytes[1]) || startsName(bytes, 2)) return false;
  return !isText(count) || (startsName(bytes, 1) && (bytes.length === 1 + count || startsName(bytes, 2 + count)));
}

/** From 128 up, BinaryWriter spreads the count over two bytes, seven bits in each. */
function hasSevenBitPrefix(bytes: Uint8Array): boolean {
  const [low = 0, high = 0] = bytes;
  const end = 2 + (low - 0x80) + high * 0x80;
  if (low < 0x80 || high === 0 || !startsName(bytes, 2) || endsFrameAt(bytes, endOfFrame(bytes))) return false;
  return (
    bytes.length === end || (!isText(bytes[end]) && (startsName(bytes, end + 1) || startsFrame(bytes.subarray(end))))
  );
}

function hasBigEndianPrefix(bytes: Uint8Array): boolean {
  const [high = 0, low = 0] = bytes;
  if (high >= low) return false;
  // A relay refuses such a count before any text has come.
  if (bytes.length === SHORT_PREFIX_BYTES) return high === 0 && countOf(bytes) > MAX_CLIENT_FRAME_BYTES;
  const end = SHORT_PREFIX_BYTES + high * 256 + low;
  const isWhole = bytes.length === end || (bytes[end] ?? TAB) < TAB;
  return isText(bytes[2]) && end - SHORT_PREFIX_BYTES >= "Hello".length && isWhole;
}

/** Such a count is too small as soon as one character takes several bytes, so the text runs past the frame's end. */
function countsCharacters(bytes: Uint8Array): boolean {
  const [body, rest] = [bodyOf(bytes), bytes.subarray(endOfFrame(bytes))];
  const text = bytes.length >= endOfFrame(bytes) ? wholeCharactersOf(body) : undefined;
  if (text === undefined || text.length === body.length || startsFrame(rest)) return false;
  const endsInsideCharacter = new TextEncoder().encode(text).length < body.length;
  if (endsInsideCharacter || rest.length === 0) return endsInsideCharacter;
  // One byte more may also be the start of the next prefix.
  if (rest.length === 1) return isText(rest[0]) && text.length + 1 === body.length;
  return wholeCharactersOf(rest.subarray(0, 1)) !== undefined;
}

/** Undefined if it is not UTF-8. A character that is cut off at the end is left out. */
function wholeCharactersOf(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes, { stream: true });
  } catch {
    return undefined;
  }
}

function endsFrameAt(bytes: Uint8Array, index: number): boolean {
  return index === bytes.length || startsFrame(bytes.subarray(index));
}

function startsFrame(bytes: Uint8Array): boolean {
  const [, high = TAB, first] = bytes;
  return startsName(bytes, 2) || countOf(bytes) === 0 || (high < TAB && (first === undefined || isText(first)));
}

/** Whether a message's name, such as `Move` or `~Aim`, starts at `index`. */
function startsName(bytes: Uint8Array, index: number): boolean {
  return /^~?[A-Z][a-z]/.test(headOf(bytes.subarray(index)));
}

function bodyOf(bytes: Uint8Array): Uint8Array {
  return bytes.subarray(countOf(bytes) === 0 ? LONG_PREFIX_BYTES : SHORT_PREFIX_BYTES, endOfFrame(bytes));
}

/** The little-endian uint16 at `index`. Infinity if the bytes end before it does. */
function countOf(bytes: Uint8Array, index = 0): number {
  return (bytes[index] ?? Infinity) + (bytes[index + 1] ?? Infinity) * 256;
}

/** The first bytes, as one character each. */
function headOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, HEAD_BYTES));
}

function isText(byte = 0): boolean {
  return byte >= 0x20 && byte < 0x7f;
}
