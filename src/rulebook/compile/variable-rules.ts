// The names and values that no variable may have, whether it is declared, fixed or imported.
import { createMask } from '../../domain/mask.js';
import { quote } from '../problem.js';

const SECRET_WORD =
  /(password|passwd|passphrase|secret|token|credential|(api|private|access|ssh|license|encryption|signing|master)_?key)s?\d*(_|$)|(^|_)(pass|pwd|creds)\d*$/;
/** `token_ttl` and `secret_name` say something about a secret, and hold none. */
const ABOUT_A_SECRET = /_(name|path|file|ttl|length|count|days|type|version)$/;

const mask = createMask([]);

export const SECRET_VALUE =
  'This value looks like a secret, and variables are shown in chat and logged. Keep it in AWX.';

export function holdsSecret(value: string): boolean {
  return mask(value) !== value;
}

export function looksSecret(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replaceAll('-', '_')
    .toLowerCase();
  return SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words);
}

export function secretNameMessage(name: string): string {
  return `${quote(name)} looks like a secret, and variables are shown in chat and logged. Keep it in an AWX credential.`;
}

/** Why a catalog may not declare this variable, if it may not. A boolean has no room for a secret. */
export function whyNameRefused(name: string, isBoolean = false): string | undefined {
  if (!/^[A-Za-z_]\w{0,99}$/.test(name) || name === '__proto__') {
    return `${quote(name)} is not a variable name. Use up to 100 Latin letters, digits and "_", with no digit first.`;
  }
  if (/^_*ansible_/i.test(name)) {
    return `${quote(name)} could change how or where Ansible connects. Set ansible_* variables in AWX.`;
  }
  if (/^interlock_/i.test(name)) return `${quote(name)} is reserved: Interlock sets interlock_* itself. Rename it.`;
  return !isBoolean && looksSecret(name) ? secretNameMessage(name) : undefined;
}
