import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { html } from 'hono/html';
import { endSession, findSecretHolder, mayAudit, redeemSignIn, SESSION_MS, SIGN_IN_PATH } from '../audit/sign-in.js';
import { SECOND } from '../lib/time.js';
import type { ConsoleContext, SignedIn, Viewer } from './context.js';
import { lonePage } from './layout.js';

const COOKIE = 'interlock_session';
/** The page that was opened before signing in. The link comes by another way, and cannot carry it. */
const WANTED_COOKIE = 'interlock_wanted';
const WANTED_SECONDS = 30 * 60;
const PAGE_ADDRESS = /^\/console\/(?:requests|findings|access)(?:[/?][!-~]{0,1000})?$/;

const HOW_TO_SIGN_IN = html`<p>
  Send <code>/console</code> to the bot in a private chat, or run <code>interlock console --as PERSON</code>, and open
  the link.
</p>`;
const SIGNED_OUT = lonePage('Sign in', HOW_TO_SIGN_IN);
const DEAD_LINK = lonePage(
  'This link no longer works',
  html`<p>A link works once, for 10 minutes.</p>
    ${HOW_TO_SIGN_IN}`,
);
const NO_RIGHT = lonePage(
  'You may not audit',
  html`<p>The rulebook gives you no role with <code>can: [audit]</code>, or your access has ended.</p>`,
);

type Authentication = Viewer | 'nobody' | 'no_right';

async function authenticate(
  { store, now: clock }: ConsoleContext,
  kind: 'link' | 'session',
  secret = '',
): Promise<Authentication> {
  const now = clock();
  const person = secret === '' ? undefined : await findSecretHolder(store.db, kind, secret, now);
  if (person === undefined) return 'nobody';
  const current = await store.rulebooks.current();
  return mayAudit(current.rulebook, person, now) ? { ...current, person, now } : 'no_right';
}

/** Judges a request's cookie by the sessions and the rulebook as they are now. */
export function authenticateSession(context: ConsoleContext, c: Context): Promise<Authentication> {
  return authenticate(context, 'session', getCookie(c, COOKIE));
}

export function requireAuditor(context: ConsoleContext): MiddlewareHandler<SignedIn> {
  return async (c, next) => {
    const viewer = await authenticateSession(context, c);
    if (viewer === 'nobody') {
      const { pathname, search } = new URL(c.req.url);
      if (PAGE_ADDRESS.test(pathname + search))
        setCookie(c, WANTED_COOKIE, pathname + search, { ...cookieOptions(context), maxAge: WANTED_SECONDS });
      return c.html(SIGNED_OUT, 401);
    }
    if (viewer === 'no_right') return c.html(NO_RIGHT, 403);
    c.set('viewer', viewer);
    return next();
  };
}

function cookieOptions({ secureCookies }: ConsoleContext): Parameters<typeof setCookie>[3] {
  return { path: '/console', httpOnly: true, sameSite: 'Lax', secure: secureCookies };
}

function goToWantedPage(context: ConsoleContext, c: Context): Response {
  const wanted = getCookie(c, WANTED_COOKIE) && deleteCookie(c, WANTED_COOKIE, cookieOptions(context));
  return c.redirect(wanted && PAGE_ADDRESS.test(wanted) ? wanted : '/console', 303);
}

/** Whoever presses again, or goes back, after the link has signed them in is simply let through. */
async function answerDeadLink(context: ConsoleContext, c: Context): Promise<Response> {
  const isSignedIn = typeof (await authenticateSession(context, c)) !== 'string';
  return isSignedIn ? goToWantedPage(context, c) : c.html(DEAD_LINK, 401);
}

export function sessionRoutes(context: ConsoleContext): Hono {
  const { store } = context;
  const cookie = cookieOptions(context);
  const routes = new Hono();
  routes
    .post('/console/*', async (c, next) => {
      // Another site must not sign a reviewer out, or in as somebody else. Only browsers send this header.
      if ((c.req.header('sec-fetch-site') ?? 'same-origin') === 'same-origin') return next();
      return c.html(lonePage('Refused', html`<p>This form was sent from another site.</p>`), 403);
    })
    .on(['GET', 'POST'], SIGN_IN_PATH, async (c) => {
      const token = c.req.query('token') ?? '';
      const viewer = await authenticate(context, 'link', token);
      if (viewer === 'nobody') return answerDeadLink(context, c);
      if (viewer === 'no_right') return c.html(NO_RIGHT, 403);
      // Link previews and scanners only GET.
      if (c.req.method !== 'POST') {
        const offer = html`<p>This link works once. The session lasts 8 hours, and the sign-in is logged.</p>
          <form method="post" action="${SIGN_IN_PATH}?token=${token}">
            <button class="primary">Sign in as ${viewer.person}</button>
          </form>
          <script type="module" src="/console/assets/sign-in.js"></script>`;
        return c.html(lonePage('Audit console', offer));
      }
      const secret = await redeemSignIn(store, token, viewer.now);
      if (secret === undefined) return answerDeadLink(context, c);
      setCookie(c, COOKIE, secret, { ...cookie, maxAge: SESSION_MS / SECOND });
      return goToWantedPage(context, c);
    })
    .post('/console/sign-out', async (c) => {
      const secret = deleteCookie(c, COOKIE, cookie);
      if (secret !== undefined) await endSession(store.db, secret);
      return c.html(lonePage('Signed out', HOW_TO_SIGN_IN));
    });
  return routes;
}
