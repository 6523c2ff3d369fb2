import { html } from 'hono/html';
import type { Viewer } from './context.js';

export type Html = ReturnType<typeof html>;

const SECTIONS = {
  Overview: '/console',
  Requests: '/console/requests',
  Findings: '/console/findings',
  Access: '/console/access',
} as const;

function documentOf(title: string, body: Html): Html {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · Interlock</title>
        <link rel="icon" href="/console/assets/icon.svg" />
        <link rel="stylesheet" href="/console/assets/console.css" />
      </head>
      <body>
        ${body}
      </body>
    </html>`;
}

const BRAND = html`<a class="brand" href="/console"><img src="/console/assets/icon.svg" alt="" />Interlock</a>`;

export function page(viewer: Viewer, section: keyof typeof SECTIONS, content: Html, title: string = section): Html {
  const links = Object.entries(SECTIONS).map(
    ([name, path]) => html`<a href="${path}" aria-current="${name === section ? 'page' : 'false'}">${name}</a>`,
  );
  return documentOf(
    title,
    html`<header class="top">
        ${BRAND}
        <nav aria-label="Sections">${links}</nav>
        <form method="post" action="/console/sign-out"><span>${viewer.person}</span><button>Sign out</button></form>
      </header>
      <main>${content}</main>
      <footer>Read-only · Times in ${viewer.rulebook.settings.timezone} · Rulebook version ${viewer.version}</footer>`,
  );
}

/** A page that says one thing, and shows nothing of the log. */
export function lonePage(title: string, content: Html): Html {
  return documentOf(
    title,
    html`<main class="lone">
      ${BRAND}
      <section class="panel">
        <h1>${title}</h1>
        ${content}
      </section>
    </main>`,
  );
}
