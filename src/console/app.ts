import { Hono } from 'hono';
import { html } from 'hono/html';
import { secureHeaders } from 'hono/secure-headers';
import type { ConsoleContext, SignedIn } from './context.js';
import { lonePage } from './layout.js';
import { requireAuditor, sessionRoutes } from './session.js';

const SELF = ["'self'"];
const NONE = ["'none'"];

const HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    formAction: SELF,
    baseUri: NONE,
    frameAncestors: NONE,
  },
  referrerPolicy: 'no-referrer',
  xFrameOptions: 'DENY',
  // It binds the whole host, so it is for the proxy that holds the certificate to send.
  strictTransportSecurity: false,
});

/** The read-only web console. Every path is under /console. */
export function consoleApp(context: ConsoleContext): { fetch(request: Request): Response | Promise<Response> } {
  const app = new Hono<SignedIn>({ strict: false });
  app.use(HEADERS, (c, next) => {
    c.header('Cache-Control', 'no-store');
    return next();
  });
  app.route('/', sessionRoutes(context));
  app.use('/console/*', requireAuditor(context));

  app.notFound((c) => c.html(lonePage('No such page', html`<p><a href="/console">Go to the overview</a></p>`), 404));
  app.onError((error, c) => {
    context.log.error({ err: error, path: c.req.path }, 'a console page failed');
    return c.html(lonePage('This page failed', html`<p>Try again. The bot's log has the cause.</p>`), 500);
  });
  return { fetch: (request) => app.fetch(request) };
}
