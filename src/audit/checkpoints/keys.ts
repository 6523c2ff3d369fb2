import { createPrivateKey, createPublicKey, generateKeyPairSync, sign, verify, type KeyObject } from 'node:crypto';
import { existsSync } from 'node:fs';
import { appendFile, link, mkdir, open, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { newId } from '../../lib/digest.js';
import { UserError } from '../../lib/user-error.js';

export function publicKeyFile(dataDir: string): string {
  return join(dataDir, 'checkpoint-key.pub');
}

/** The data folder's Ed25519 key, made on first use. */
export async function loadSigningKey(dataDir: string): Promise<KeyObject> {
  const file = join(dataDir, 'checkpoint-key.pem');
  if (!existsSync(file)) await createKey(dataDir, file);
  const key = createPrivateKey(await readFile(file));

  // Appended, so that checkpoints signed with a key that has since been lost can still be checked.
  const published = publicKeyFile(dataDir);
  const pem = createPublicKey(key).export({ type: 'spki', format: 'pem' }).toString();
  if (!existsSync(published) || !(await readFile(published, 'utf8')).includes(pem)) {
    await appendFile(published, pem, { flush: true });
    await syncFolder(dataDir);
  }
  return key;
}

/** A link appears whole and never replaces a file, so processes that start together end up with one key. */
async function createKey(dataDir: string, file: string): Promise<void> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const draft = `${file}.${newId()}`;
  const pem = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
  try {
    await writeFile(draft, pem, { mode: 0o600, flag: 'wx', flush: true });
    await link(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    await rm(draft, { force: true });
  }
}

/** Makes a new file's name survive a power cut. Windows cannot sync a folder. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

/** Every key in a PEM file: replicas with their own data folders have one each. */
export async function readPublicKeys(file: string): Promise<KeyObject[]> {
  const blocks = (await readFile(file, 'utf8')).match(/-----BEGIN PUBLIC KEY-----[^-]+-----END PUBLIC KEY-----/g) ?? [];
  const keys = blocks.flatMap((block) => {
    try {
      return createPublicKey(block);
    } catch {
      return [];
    }
  });
  if (keys.length > 0 && keys.every((key) => key.asymmetricKeyType === 'ed25519')) return keys;
  throw new UserError(`${file} must hold Ed25519 public keys in PEM form. Use a copy of checkpoint-key.pub.`);
}

export function signStatement(statement: string, key: KeyObject): string {
  return sign(null, Buffer.from(statement), key).toString('hex');
}

export function isSigned(statement: string, signature: string, keys: readonly KeyObject[]): boolean {
  return keys.some((key) => verify(null, Buffer.from(statement), key, Buffer.from(signature, 'hex')));
}
