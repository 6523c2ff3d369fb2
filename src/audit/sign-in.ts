import { randomBytes } from 'node:crypto';
import { and, eq, gt, lte, type SQL } from 'drizzle-orm';
import { digest } from '../lib/digest.js';
import { HOUR, MINUTE } from '../lib/time.js';
import { holdsRight } from '../policy/access.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import { holdAccount } from '../store/accounts.js';
import type { Session } from '../store/database.js';
import { takeLaunchLock } from '../store/locks.js';
import { consoleSecrets } from '../store/schema/access.js';
import type { Store } from '../store/store.js';

export const SIGN_IN_PATH = '/console/sign-in';
export const SESSION_MS = 8 * HOUR;
const LINK_MS = 10 * MINUTE;

type SecretKind = (typeof consoleSecrets.$inferSelect)['kind'];

export interface SignInWanted {
  readonly person: string;
  /** Who asked for the link: the person, or `cli:USER`. */
  readonly actor: string;
  readonly baseUrl: string;
  readonly now: number;
  readonly messageSeq?: number;
}

export function mayAudit(rulebook: Rulebook, name: string, now: number): boolean {
  const person = rulebook.people.get(name);
  return person !== undefined && holdsRight(person, 'audit', now);
}

/** The link gives nothing by itself: the person's right is checked when it is used, and on every request after. */
export function issueSignIn(store: Store, wanted: SignInWanted): Promise<{ url: string; until: number }> {
  const { person, actor, baseUrl, now, messageSeq } = wanted;
  const until = now + LINK_MS;
  return store.transaction(async (transaction) => {
    const stands = await holdAccount(transaction, person, messageSeq);
    await transaction.orm.delete(consoleSecrets).where(lte(consoleSecrets.until, now));
    const token = await storeSecret(transaction, 'link', person, stands ? until : 0);
    const data = { person, link: linkId(token), until: new Date(until).toISOString(), message_seq: messageSeq };
    await transaction.commit({ events: [{ kind: 'sign_in_link', actor, data }] });
    return { url: `${baseUrl}${SIGN_IN_PATH}?token=${token}`, until };
  });
}

/** Uses the link up and gives a session's secret. Of two that race for one link, one wins. */
export function redeemSignIn(store: Store, token: string, now: number): Promise<string | undefined> {
  return store.transaction(async (transaction) => {
    // A new rulebook, which may end the account, drops the link before this or the session after it.
    await takeLaunchLock(transaction);
    const [link] = await transaction.orm
      .delete(consoleSecrets)
      .where(isLive('link', token, now))
      .returning();
    if (!link) return undefined;
    const until = now + SESSION_MS;
    const secret = await storeSecret(transaction, 'session', link.person, until);
    const data = { link: linkId(token), until: new Date(until).toISOString() };
    await transaction.commit({ events: [{ kind: 'sign_in', actor: link.person, data }] });
    return secret;
  });
}

/** Whose link or session this is, while it lasts. */
export async function findSecretHolder(
  { orm }: Session,
  kind: SecretKind,
  secret: string,
  now: number,
): Promise<string | undefined> {
  const [found] = await orm
    .select({ person: consoleSecrets.person })
    .from(consoleSecrets)
    .where(isLive(kind, secret, now));
  return found?.person;
}

export async function endSession({ orm }: Session, secret: string): Promise<void> {
  await orm.delete(consoleSecrets).where(eq(consoleSecrets.hash, digest(secret)));
}

async function storeSecret({ orm }: Session, kind: SecretKind, person: string, until: number): Promise<string> {
  const secret = randomBytes(32).toString('hex');
  await orm.insert(consoleSecrets).values({ hash: digest(secret), kind, person, until });
  return secret;
}

function isLive(kind: SecretKind, secret: string, now: number): SQL | undefined {
  return and(eq(consoleSecrets.hash, digest(secret)), eq(consoleSecrets.kind, kind), gt(consoleSecrets.until, now));
}

/** Ties a `sign_in` to its `sign_in_link` in the log. */
function linkId(token: string): string {
  return digest(token).slice(0, 16);
}
