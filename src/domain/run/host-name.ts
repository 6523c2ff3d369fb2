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

const PLAIN = /^\w[\w.-]{0,254}$/;

/** In a limit, Ansible reads `all`, `ungrouped` and any of `*?:,!&~@[` as more than one host. */
export function isPlainHostName(name: string): boolean {
  return PLAIN.test(name) && !/^(all|ungrouped)$/i.test(name);
}

/** A full name wins over short ones. */
export function hostsCalled(name: string, hosts: readonly string[]): string[] {
  const wanted = name.toLowerCase();
  const exact = hosts.filter((host) => host.toLowerCase() === wanted);
  return exact.length > 0 ? exact : hosts.filter((host) => shortHostName(host) === wanted);
}
