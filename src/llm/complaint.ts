// The reason that a model's server gives for an error, without our key.
import { z } from 'zod';
import { parseJson } from '../lib/json.js';

const MAX_LENGTH = 300;
const MAX_DEPTH = 5;
/** Servers show this much of either end of a key that they turn down. */
const KEY_END = 4;
const KEY_PIECE = 8;

/** Where servers put the reason. Other keys may echo the request, and so people's text. */
const REASON_KEYS = ['error', 'errors', 'message', 'detail', 'msg', 'error_description'];
const fields = z.record(z.string(), z.unknown());

interface Complaint {
  readonly message: string;
  readonly code?: unknown;
}

export function readComplaint(status: number, text: string, key: string | undefined): Complaint {
  // A proxy's page of HTML says no more than its status.
  const found = findComplaints(parseJson(text) ?? (text.includes('<') ? '' : text));
  const said = found.map(({ message }) => message).join('; ');
  // Cut between words, so that no piece of the key is left too short to be known.
  const words = said.split(/\s+/, MAX_LENGTH).map((word) => (key && quotesKey(word, key) ? '***' : word));
  const reason = words.join(' ').slice(0, MAX_LENGTH) || 'no reason given';
  return { code: found[0]?.code, message: status === 401 ? `the key was not accepted (${reason})` : reason };
}

function findComplaints(body: unknown, code?: unknown, depth = 0): Complaint[] {
  if (typeof body === 'string') return body.trim() ? [{ message: body.trim(), code }] : [];
  if (depth === MAX_DEPTH) return [];
  if (Array.isArray(body)) return body.flatMap((item) => findComplaints(item, code, depth + 1));
  const object = fields.safeParse(body).data;
  return object ? REASON_KEYS.flatMap((name) => findComplaints(object[name], object.code ?? code, depth + 1)) : [];
}

function quotesKey(word: string, key: string): boolean {
  if (word.includes(key.slice(0, KEY_END)) || word.includes(key.slice(-KEY_END))) return true;
  for (let at = 0; at + KEY_PIECE <= key.length; at++) if (word.includes(key.slice(at, at + KEY_PIECE))) return true;
  return false;
}
