import { hash, randomBytes } from 'node:crypto';

/** `ilk`: a token. `ili`: an invite. Masking knows both prefixes. */
type Prefix = 'ilk' | 'ili';

export function newSecret(prefix: Prefix): string {
  return `${prefix}_${randomBytes(24).toString('hex')}`;
}

/** With 192 random bits there is nothing to guess, so a salt or a slow hash would add nothing. */
export function hashSecret(secret: string): string {
  return hash('sha256', secret);
}
