import { hash, randomBytes } from 'node:crypto';
import canonicalize from 'canonicalize';

/** SHA-256 of plain data in its RFC 8785 form, so that key order does not matter. */
export function digest(data: unknown): string {
  return hash('sha256', canonicalize(data) ?? '');
}

/** Lower-case hex survives being read aloud, typed on a phone and passed as an argument. */
export function newId(): string {
  return randomBytes(8).toString('hex');
}

export function newSalt(): string {
  return randomBytes(16).toString('hex');
}
