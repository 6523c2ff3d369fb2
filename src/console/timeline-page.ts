import type { Context } from 'hono';
import { html } from 'hono/html';
import { askerOf, type RequestRow } from '../audit/query/entries.js';
import { readTimeline, type Timeline, type TimelineEvent } from '../audit/query/timeline.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import type { Session } from '../store/database.js';
import { printable } from '../wording/text/spans.js';
import type { SignedIn } from './context.js';
import { describeEvent, displayValue, isTextRetold } from './describe-event.js';
import {
  describeAct,
  describeBreakGlass,
  describeEnding,
  describeWhy,
  findPinnedCommit,
  findRepeated,
} from './describe-request.js';
import { endingPanel } from './ending-panel.js';
import { page, type Html } from './layout.js';
import { emptyNote, entryBadge, environmentTag, localTime, nameList, requestPath, timeTag } from './parts.js';

const HOSTS_SHOWN = 6;

export async function timelinePage(db: Session, c: Context<SignedIn>, id: string): Promise<Html> {
  const { viewer } = c.var;
  const { rulebook } = viewer;
  const found = await readTimeline(db, id);
  if (!found) {
    const content = html`<h1>No such request</h1>
      <section class="panel">${emptyNote('The log has no request with this id.')}</section>`;
    c.status(404);
    return page(viewer, 'Requests', content);
  }
  const { request, events } = found;
  const ending = describeEnding(found);
  const breakGlass = describeBreakGlass(found);
  const content = html`<div class="heading">
      <h1>${describeAct(request) ?? request.playbook ?? 'Request'} ${environmentTag(rulebook, request.environment)}</h1>
      ${entryBadge(request)}
    </div>
    <p class="lead">
      ${request.kind === 'request' && 'Request '}<code>${request.request_id}</code> ·
      ${timeTag(rulebook, request.requested_at)}
    </p>
    ${breakGlass && html`<p class="notice bad"><strong>Break-glass:</strong> ${printable(breakGlass)}</p>`}
    ${ending && endingPanel(ending)}
    <div class="columns request">
      <section class="panel">
        <h2>Summary</h2>
        ${summary(rulebook, found)}
      </section>
      <section class="panel">
        <h2>Timeline</h2>
        <ol class="timeline">
          ${events.map((event) => step(rulebook, request, event))}
        </ol>
      </section>
    </div>`;
  return page(viewer, 'Requests', content, `Request ${request.request_id}`);
}

function summary(rulebook: Rulebook, timeline: Timeline): Html {
  const { request, events, jobUrl, setFor } = timeline;
  const [repeated, commit] = [findRepeated(timeline), findPinnedCommit(timeline)];
  const why = describeWhy(request, rulebook.settings.timezone).map((line) => html`<p>${printable(line)}</p>`);
  const about = request.kind === 'command' && displayValue(events.at(-1)?.data.about);
  const job = request.job_id;
  const { hosts, confirmed_at: confirmed, program, chat } = request;
  const variables = Object.entries(request.extra_vars).map(
    ([name, value]) => html`<div><code>${name} = ${printable(displayValue(value))}</code></div>`,
  );
  const card = events.findLast(
    ({ kind, data }) => kind === 'decision' && data.stage === 'card' && data.verdict === 'allowed',
  );
  const presets = card?.text?.split('\n').map((line) => html`<div><code>${printable(line)}</code></div>`);
  const pairs = {
    [request.kind === 'request' ? 'Asked by' : 'By']:
      askerOf(request) + (program === null ? '' : `, through the program ${program}`),
    Where: chat !== null && (chat < 0 ? `Group ${rulebook.chats.get(chat) ?? chat}` : 'Private chat'),
    Repeats: repeated && html`<a href="${requestPath(repeated)}">request <code>${repeated}</code></a>`,
    Hosts: hosts.length > 0 && nameList(hosts, HOSTS_SHOWN),
    Variables: variables.length > 0 && variables,
    'Set by the template': card?.erased ? 'Erased' : presets,
    'Pinned commit': commit && html`<code>${commit}</code>`,
    Mode: request.check_mode && 'Dry run',
    Ticket: request.ticket,
    'Set for': setFor && timeTag(rulebook, setFor),
    About: about && html`<a href="${requestPath(about)}">${request.playbook}, request <code>${about}</code></a>`,
    Why: why.length > 0 && why,
    Confirmed: confirmed && html`${askerOf(request)}, ${timeTag(rulebook, confirmed, 'd MMM, HH:mm:ss')}`,
    'Approved by': request.approved_by.join(', '),
    'AWX job': jobUrl && /^https?:/.test(jobUrl) ? html`<a href="${jobUrl}">${job}, open in AWX</a>` : job,
  };
  return html`<dl class="pairs">
    ${Object.entries(pairs).map(([name, value]) =>
      value
        ? html`<dt>${name}</dt>
            <dd>${value}</dd>`
        : undefined,
    )}
  </dl>`;
}

function step(rulebook: Rulebook, request: RequestRow, event: TimelineEvent): Html {
  const { seq, at, kind, actor, data, hash, text, erased } = event;
  const { by = actor, did, tone, why = [] } = describeEvent(event, rulebook.settings.timezone);
  const sameDay = localTime(rulebook, at).hasSame(localTime(rulebook, request.requested_at), 'day');
  // The text of a reading is JSON and that of a button a code, which their sentences retell.
  const quoted = kind !== 'reading' && !data.button && !isTextRetold(event) && text !== null;
  const facts = JSON.stringify(
    { seq, at, kind, actor, data, text: quoted ? undefined : (text ?? undefined), hash },
    null,
    2,
  );
  return html`<li class="${tone}">
    <div class="heading">
      <p><strong>${by}</strong> ${printable(did)}</p>
      <small>${timeTag(rulebook, at, sameDay ? 'HH:mm:ss' : 'd MMM, HH:mm:ss')}</small>
    </div>
    ${quoted && html`<blockquote class="typed">${printable(text)}</blockquote>`}
    ${why.map((line) => html`<p class="why">${printable(line)}</p>`)}
    ${erased && html`<small>Its text has been erased.</small>`}
    <details>
      <summary>Event ${seq}: ${kind}${'facts' in data && ', with its facts'}</summary>
      <pre>${printable(facts)}</pre>
    </details>
  </li>`;
}
