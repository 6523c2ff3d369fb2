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
