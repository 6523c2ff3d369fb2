import { Hono } from 'hono';
import { html } from 'hono/html';
import { secureHeaders } from 'hono/secure-headers';
import { accessPage } from './access-page.js';
import { ASSETS } from './assets.js';
import type { ConsoleContext, SignedIn } from './context.js';
import { findingsPage } from './findings-page.js';
import { lonePage } from './layout.js';
import { liveStream } from './live.js';
import { overviewPage } from './overview-page.js';
import { requestsPage } from './requests-page.js';
import { requireAuditor, sessionRoutes } from './session.js';
import { timelinePage } from './timeline-page.js';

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
export function consoleApp(context: ConsoleContext): Hono['fetch'] {
  const { db } = context.store;
  const app = new Hono<SignedIn>({ strict: false });
  app.use(HEADERS, async (c, next) => {
    await next();
    c.res.headers.set('Cache-Control', 'no-store');
  });
  for (const { name, type, body } of ASSETS)
    app.get(`/console/assets/${name}`, (c) => c.body(body, 200, { 'Content-Type': type }));
  app.route('/', sessionRoutes(context));
  app.use('/console/*', requireAuditor(context));

  app.get('/console/live', liveStream(context));
  app.get('/console', async (c) => c.html(await overviewPage(context, c.var.viewer)));
  app.get('/console/requests', async (c) => c.html(await requestsPage(context.store, c)));
  app.get('/console/requests/:id', async (c) => c.html(await timelinePage(db, c, c.req.param('id'))));
  app.get('/console/findings', async (c) => c.html(await findingsPage(db, c)));
  app.get('/console/access', async (c) => c.html(await accessPage(db, c)));

  app.notFound((c) => c.html(lonePage('No such page', html`<p><a href="/console">Go to the overview</a></p>`), 404));
  app.onError((error, c) => {
    context.log.error({ err: error, path: c.req.path }, 'a console page failed');
    return c.html(lonePage('This page failed', html`<p>Try again. The bot's log has the cause.</p>`), 500);
  });
  return app.fetch;
}
