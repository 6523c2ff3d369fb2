/** What only one page needs, in the order of the menu. */
export const PAGE_STYLES = `
.totals { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 16px; }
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
th.when { width: 172px; } th.who { width: 130px; } th.plan { width: 25%; } th.result { width: 200px; }
td .typed { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; color: var(--text); }

.columns.request { grid-template-columns: minmax(0, 2fr) minmax(0, 3fr); align-items: start; }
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
.grant .pairs { gap: 4px 12px; font-size: 14px; }

@media (max-width: 860px) {
  .finding .pairs { grid-template-columns: minmax(0, 1fr); gap: 0; }
  .finding dt { margin-top: 6px; }
  .totals { grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 12px; }
  .columns, .columns.request, .grant { grid-template-columns: minmax(0, 1fr); gap: 12px; }
  thead { display: none; }
  table, tbody { display: block; }
  tbody tr { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 4px 12px; padding: 12px 14px; }
  tbody tr:first-child { border: 0; }
  td, tr > :first-child { padding: 0; }
  td.who, td.result { text-align: right; }
  td.message { grid-column: 1 / -1; font-size: 15px; }
}
`;
