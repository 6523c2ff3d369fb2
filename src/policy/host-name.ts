import { shortHostName } from '../domain/run/host-name.js';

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
