/** Colours, type, the frame of a page, and the parts that every page uses. */
const THEME = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --panel: #fff; --sunk: #f1f3f6; --line: #e1e4ea; --edge: #c3c9d4;
  --text: #171b24; --quiet: #5b6474; --accent: #2a58c4; --on-accent: #fff;
  --good: #17703f; --bad: #b92532; --warn: #8a5600;
  --runs: #4b77dd; --failed: #c62f3d; --refused: #efb54f;
  --mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'Liberation Mono', monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0e1116; --panel: #161a22; --sunk: #1e232d; --line: #282e3a; --edge: #414a5b;
    --text: #e5e8ee; --quiet: #9aa4b5; --accent: #8db0ff; --on-accent: #0e1116;
    --good: #62cf92; --bad: #ff8b92; --warn: #edbb62;
    --runs: #5883e6; --failed: #f0616c; --refused: #e0b05c;
  }
}
* { box-sizing: border-box; }
body {
  margin: 0; background: var(--page); color: var(--text); overflow-wrap: anywhere;
  font: 15px/1.5 system-ui, -apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif;
}
h1, h2, h3, p, ul, ol, dl, dd, pre, blockquote { margin: 0; padding: 0; }
ul, ol { list-style: none; }
h1 { font-size: 24px; line-height: 1.25; letter-spacing: -0.015em; }
h2, h3 { font-size: 15px; font-weight: 600; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
small { display: block; font-size: 13px; color: var(--quiet); }
code, pre { font: 13px/1.5 var(--mono); }
time { white-space: nowrap; font-variant-numeric: tabular-nums; }
summary { cursor: pointer; color: var(--quiet); font-size: 13px; width: fit-content; }

.top, main, footer { padding-inline: max(16px, (100% - 1120px) / 2); }
.top { display: flex; flex-wrap: wrap; align-items: center; column-gap: 32px; background: var(--panel); border-bottom: 1px solid var(--line); }
.brand { display: flex; align-items: center; gap: 9px; color: var(--text); font-size: 16px; font-weight: 650; }
.brand img { width: 24px; height: 24px; }
.top nav { display: flex; gap: 24px; }
.top nav a { padding: 16px 0 14px; margin-bottom: -1px; border-bottom: 2px solid transparent; color: var(--quiet); font-weight: 500; }
.top a:hover { color: var(--text); text-decoration: none; }
.top nav [aria-current='page'] { color: var(--text); border-color: var(--accent); }
.top form { display: flex; align-items: center; gap: 12px; margin-left: auto; color: var(--quiet); font-size: 13px; }
.top button { height: 30px; padding: 0 10px; }
main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px; align-content: start; }
main { padding-top: 28px; }
footer { padding-block: 24px 32px; color: var(--quiet); font-size: 13px; }
.lead { margin-top: -10px; color: var(--quiet); }
.heading { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 6px 16px; }

.panel { padding: 18px 20px; background: var(--panel); border: 1px solid var(--line); border-radius: 10px; }
.panel > h2, .panel > .heading { margin-bottom: 12px; }
.empty { padding: 20px 0; color: var(--quiet); text-align: center; }
.lone { max-width: 460px; margin: 16vh auto 0; padding: 0 16px; }
.lone .panel { display: grid; gap: 14px; padding: 28px; }
.lone p { color: var(--quiet); }
.lone code { color: var(--text); }

.good { --tone: var(--good); } .bad { --tone: var(--bad); } .warn { --tone: var(--warn); }
.busy { --tone: var(--accent); } .quiet { --tone: var(--quiet); }
.badge, .notice { background: color-mix(in srgb, var(--tone) 11%, var(--panel)); }
.badge { display: inline-block; padding: 1px 9px; border-radius: 99px; color: var(--tone); font-size: 12.5px; font-weight: 600; white-space: nowrap; }
.notice { padding: 10px 14px; border-radius: 8px; border-left: 3px solid var(--tone); }
.notice strong { color: var(--tone); }
.tag { display: inline-block; padding: 0 6px; border: 1px solid var(--edge); border-radius: 5px; color: var(--quiet); font: 12px/1.55 var(--mono); vertical-align: 1px; }
.tag.production { border-color: var(--text); background: var(--text); color: var(--panel); font-weight: 600; }
.pairs { display: grid; grid-template-columns: 110px minmax(0, 1fr); gap: 8px 12px; align-items: baseline; }
.pairs dt { color: var(--quiet); font-size: 13px; }
.name { display: inline-block; }
.typed { white-space: pre-wrap; unicode-bidi: plaintext; overflow: hidden; }

button, input, select { height: 36px; padding: 0 10px; border: 1px solid var(--edge); border-radius: 7px; background: var(--panel); color: var(--text); font: inherit; }
input, select { width: 100%; font-size: 14px; }
button { padding: 0 16px; cursor: pointer; font-weight: 500; white-space: nowrap; }
button.primary { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
label { display: grid; gap: 3px; color: var(--quiet); font-size: 13px; }
.filters { display: grid; gap: 10px; padding-block: 14px; }
.fields { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 10px 12px; align-items: end; }
details .fields { margin-top: 8px; }
.actions { display: flex; align-items: center; gap: 14px; }
.pages { display: flex; gap: 20px; font-size: 14px; }
.pages span { margin-right: auto; color: var(--quiet); }

@media (max-width: 760px) {
  .top { padding-top: 10px; }
  .top nav { order: 1; width: 100%; justify-content: space-between; gap: 12px; }
  .top nav a { padding: 12px 2px 10px; }
  main { padding-top: 20px; gap: 12px; }
  .lead { margin-top: -6px; }
  .panel { padding: 14px; }
  .pairs { grid-template-columns: 92px minmax(0, 1fr); }
  input, select { font-size: 16px; }
}
`;

/** What only one page needs, in the order of the menu. */
const PAGE_STYLES = `
.totals { display: grid; grid-template-columns: repeat(5, minmax(0, 1fr)); gap: 16px; }
#figures { display: grid; grid-template-columns: minmax(0, 1fr); gap: inherit; }
#live h3 { margin: 14px 0 6px; color: var(--quiet); font-size: 13px; }
.totals .panel { padding-block: 14px; color: var(--text); }
.totals a:hover { border-color: var(--edge); text-decoration: none; }
.totals strong { font-size: 28px; font-weight: 600; line-height: 1.3; letter-spacing: -0.02em; }
.columns { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 16px; }
.legend { display: flex; gap: 16px; color: var(--quiet); font-size: 13px; }
.legend li::before { content: ''; display: inline-block; width: 9px; height: 9px; margin-right: 6px; border-radius: 2px; background: var(--series); }
.ran { --series: var(--runs); } .failed { --series: var(--failed); } .refused { --series: var(--refused); }
.chart { padding: 0 8px 0 40px; }
.chart svg { display: block; overflow: visible; }
.chart line { stroke: var(--line); shape-rendering: crispEdges; }
.chart text { fill: var(--quiet); font-size: 12px; text-anchor: middle; }
.chart .end { text-anchor: end; }
.chart rect { fill: var(--series, transparent); }
.chart a:hover .day { fill: var(--quiet); opacity: 0.14; }
.runs li { display: flex; align-items: center; justify-content: space-between; gap: 12px; padding: 9px 0; border-top: 1px solid var(--line); }
.runs li:last-child { padding-bottom: 0; }
.runs a { font-weight: 500; }
#live .notice, #chain .notice { margin-bottom: 12px; }
.caveat { margin-top: 12px; padding-top: 12px; border-top: 1px solid var(--line); }

.panel.table { padding: 0; overflow: hidden; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: 14px; }
th { color: var(--quiet); font-size: 13px; font-weight: 500; text-align: left; }
th, td { padding: 10px 12px; vertical-align: baseline; }
tr > :first-child { padding-left: 20px; }
tbody tr { border-top: 1px solid var(--line); }
tbody tr:hover { background: var(--sunk); }
th.when { width: 172px; } th.who { width: 130px; } th.plan { width: 25%; } th.result { width: 170px; }
td .typed { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; color: var(--text); }

.columns.request { grid-template-columns: minmax(0, 2fr) minmax(0, 3fr); align-items: start; }
.ending { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; }
.panel.ending > h2 { margin: 0; }
.ending .pairs { grid-template-columns: max-content minmax(0, 1fr); }
.why { color: var(--quiet); font-size: 14px; }
h1 .tag { font-size: 14px; vertical-align: 3px; letter-spacing: 0; }
blockquote { padding: 8px 12px; border-radius: 8px; background: var(--sunk); width: fit-content; max-width: 100%; }
.timeline li { position: relative; display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; padding: 0 0 18px 24px; }
.timeline li::before { content: ''; position: absolute; inset: 12px auto -8px 4px; border-left: 2px solid var(--line); }
.timeline li:last-child { padding-bottom: 0; }
.timeline li:last-child::before { display: none; }
.timeline li::after { content: ''; position: absolute; top: 6px; left: 0; width: 10px; height: 10px; border-radius: 50%; background: var(--tone); box-shadow: 0 0 0 3px var(--panel); }
.timeline .heading { flex-wrap: nowrap; align-items: baseline; }
.timeline pre { margin-top: 6px; padding: 10px 12px; max-height: 420px; overflow: auto; border-radius: 8px; background: var(--sunk); white-space: pre-wrap; font-size: 12px; }

.windows { display: flex; padding: 2px; border: 1px solid var(--line); border-radius: 8px; background: var(--sunk); font-size: 13px; }
.windows a { padding: 4px 12px; border-radius: 6px; color: var(--quiet); }
.windows [aria-current='true'] { background: var(--panel); color: var(--text); font-weight: 600; }
.panel:has(.finding) h2 { color: var(--quiet); font-size: 12px; letter-spacing: 0.05em; text-transform: uppercase; }
.finding { display: grid; gap: 4px; padding: 14px 0; border-top: 1px solid var(--line); }
.finding:last-child, .grant:last-child { padding-bottom: 0; }
.finding .pairs { gap: 2px 12px; font-size: 14px; }
.finding .heading code { color: var(--quiet); font-size: 12px; }
.finding dd a { margin-right: 10px; white-space: nowrap; }

.grant { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 3fr); gap: 8px 24px; padding: 14px 0; }
.grant:first-child { padding-top: 0; }
.grant + .grant { border-top: 1px solid var(--line); }
.grant .pairs { gap: 10px 12px; font-size: 14px; }

@media (max-width: 860px) {
  .finding .pairs { grid-template-columns: minmax(0, 1fr); gap: 0; }
  .finding dt { margin-top: 6px; }
  .totals { grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 12px; }
  .totals > :first-child { grid-column: 1 / -1; }
  .ending .pairs { grid-template-columns: minmax(0, 1fr); gap: 4px; }
  .columns, .columns.request, .grant { grid-template-columns: minmax(0, 1fr); gap: 12px; }
  thead { display: none; }
  table, tbody { display: block; }
  tbody tr { display: grid; grid-template-columns: minmax(0, 1fr) fit-content(45%); gap: 4px 12px; padding: 12px 14px; }
  tbody tr:first-child { border: 0; }
  td, tr > :first-child { padding: 0; }
  td.who, td.result { text-align: right; }
  td.message { grid-column: 1 / -1; font-size: 15px; }
}
`;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="#2f5fd0"/>
<g fill="none" stroke="#fff" stroke-width="2.6"><rect x="6.5" y="8.5" width="12.5" height="10" rx="4"/><rect x="13" y="13.5" width="12.5" height="10" rx="4"/></g></svg>`;

// The server has escaped all that is in an event, as it has the page.
const LIVE = `const shown = {};
const status = document.getElementById('live-status');
const source = new EventSource('/console/live');
function show(text, tone) {
  status.textContent = text;
  status.className = 'badge ' + tone;
}
source.addEventListener('runs', ({ data }) => {
  for (const [id, markup] of Object.entries(JSON.parse(data)))
    if (markup !== shown[id]) document.getElementById(id).innerHTML = shown[id] = markup;
  show('Live', 'good');
});
source.addEventListener('signed-out', () => location.reload());
source.addEventListener('error', () => show(source.readyState === source.CLOSED ? 'Stopped: reload' : 'Reconnecting', 'warn'));
`;

// A second click would abandon the reply that brings the session, and find the link spent.
const SIGN_IN = `const button = document.querySelector('button');
button.form.addEventListener('submit', () => (button.disabled = true));
addEventListener('pageshow', () => (button.disabled = false));
`;

/** Kept as source, so that the build is the compiler alone. */
export const ASSETS = [
  { name: 'console.css', type: 'text/css; charset=utf-8', body: THEME + PAGE_STYLES },
  { name: 'live.js', type: 'text/javascript; charset=utf-8', body: LIVE },
  { name: 'sign-in.js', type: 'text/javascript; charset=utf-8', body: SIGN_IN },
  { name: 'icon.svg', type: 'image/svg+xml', body: ICON },
] as const;
