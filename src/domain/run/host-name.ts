import { isIPv6 } from 'node:net';

/** An address has no shorter form: `10` is no name for `10.0.0.7`. */
export function isHostAddress(host: string): boolean {
  return /^[\d.]+$/.test(host);
}

/**
 * Lower case, and up to the first dot. The audit log's index by host needs the same rule in SQL, as
 * `audit_short_names`, and a test holds the two together.
 */
export function shortHostName(host: string): string {
  return isHostAddress(host) ? host : host.toLowerCase().replace(/\..*/s, '');
}

const LONGEST_IN_AWX = 512;

/**
 * A comma list loses the spaces at a name's ends. `!` and `&` begin an exception and an intersection, `@` a file and `-` an
 * option, and a variable's braces may be Jinja. The rest would match other hosts, should this one go before its job starts.
 */
const NOT_ONE_HOST = /^$|^[\s!&@~-]|\s$|[,*?[\p{Cc}\p{Bidi_Control}]|\{[{%#]|^(all|ungrouped)$/iu;

/** Whether Ansible takes this, in a comma list, as one host and never as more. */
export function isPlainHostName(name: string): boolean {
  return name.length <= LONGEST_IN_AWX && !NOT_ONE_HOST.test(name);
}

/** With no comma in sight, Ansible splits at spaces, colons and brackets, except in an address. */
export function needsComma(name: string): boolean {
  return /[\s:\]]/.test(name) && !(isIPv6(name) && /^[\da-f:]+$/i.test(name));
}

/** The pattern that means exactly these hosts. */
export function hostPattern(hosts: readonly string[]): string {
  return hosts.join(',') + (hosts.length === 1 && hosts.some(needsComma) ? ',' : '');
}

/** A full name wins over short ones. */
export function hostsCalled(name: string, hosts: readonly string[]): string[] {
  const wanted = name.toLowerCase();
  const exact = hosts.filter((host) => host.toLowerCase() === wanted);
  return exact.length > 0 ? exact : hosts.filter((host) => shortHostName(host) === wanted);
}
