import type { Context } from 'hono';
import { html } from 'hono/html';
import { z } from 'zod';
import { telegramIdIn } from '../audit/query/filters.js';
import { RIGHTS } from '../domain/request/refusal.js';
import type { Pause } from '../domain/run/stored-facts.js';
import { accessEnded, mayRun } from '../policy/access.js';
import type { Person, Placement, Playbook } from '../rulebook/rulebook.js';
import type { Session } from '../store/database.js';
import { readPauses } from '../store/pauses.js';
import type { SignedIn, Viewer } from './context.js';
import { describeGuards } from './describe-guards.js';
import { choiceField, parseForm, problemList, textField, withQuery, type FormValues } from './form.js';
import { page, type Html } from './layout.js';
import { badge, emptyNote, environmentTag, formatCount, formatNumber, nameList, timeTag } from './parts.js';

const PATH = '/console/access';
const PAGE_SIZE = 25;
const NAMES_SHOWN = 8;

interface AccessFilters {
  readonly person?: Person;
  readonly playbook?: string;
  readonly environment?: string;
  readonly page: number;
}

export async function accessPage(db: Session, c: Context<SignedIn>): Promise<Html> {
  const { viewer } = c.var;
  const { environments } = viewer.rulebook;
  const schema = z.object({
    person: z
      .string()
      .transform((typed) => findPerson(viewer, typed))
      .refine((person) => person !== undefined, 'the rulebook has no such person.')
      .optional(),
    playbook: z.string().optional(),
    environment: z
      .string()
      .refine((name) => environments.has(name), 'the rulebook has no such environment.')
      .optional(),
    page: z.coerce.number('must be a page number.').int().min(1).default(1),
  });
  const { query, value, problems } = parseForm(c, schema);
  const content = html`<h1>Who may run what</h1>
    <p class="lead">By the current rulebook. Guards, and AWX's own roles where they apply, may still refuse a run.</p>
    <form class="panel filters" action="${PATH}">
      <div class="fields">
        ${textField(query, 'person', 'Person')} ${textField(query, 'playbook', 'Playbook', 'any part of its name')}
        ${choiceField(query, 'environment', 'Environment', environments.keys())}
        <div class="actions"><button class="primary">Filter</button><a href="${PATH}">Clear</a></div>
      </div>
    </form>
    ${value ? accessList(viewer, query, value, await readPauses(db)) : problemList(problems)}`;
  return page(viewer, 'Access', content);
}

function findPerson({ rulebook: { people, peopleByTelegram } }: Viewer, typed: string): Person | undefined {
  const inAnyCase = [...people.values()].find(({ name }) => name.toLowerCase() === typed.toLowerCase());
  return people.get(typed) ?? inAnyCase ?? peopleByTelegram.get(telegramIdIn(typed) ?? NaN);
}

function accessList(viewer: Viewer, query: FormValues, filters: AccessFilters, pauses: readonly Pause[]): Html {
  const { rulebook, now } = viewer;
  const { person, playbook: part = '', environment } = filters;
  const people = (person ? [person] : [...rulebook.people.values()]).filter((one) => !accessEnded(one, now));
  const isWanted = (placement: Placement): boolean =>
    (environment === undefined || placement.environment.name === environment) &&
    (!person || people.some((one) => mayRun(one, placement)));
  const rows = [...rulebook.playbooks.values()]
    .filter(({ alias }) => alias.toLowerCase().includes(part.toLowerCase()))
    .map((playbook) => ({ playbook, placements: [...playbook.placements.values()].filter(isWanted) }))
    .filter(({ placements }) => placements.length > 0);

  const pages = Math.max(1, Math.ceil(rows.length / PAGE_SIZE));
  const number = Math.min(filters.page, pages);
  const link = (to: number, text: string): Html | false =>
    to >= 1 && to <= pages && html`<a href="${withQuery(PATH, { ...query, page: String(to) })}">${text}</a>`;
  const shown = rows.slice((number - 1) * PAGE_SIZE, number * PAGE_SIZE);
  return html`${
      person?.until !== undefined &&
      html`<p class="notice warn">
        The rights of ${person.name} ${people.length > 0 ? 'end' : 'ended'} on
        ${timeTag(rulebook, person.until, 'd MMM yyyy')}.
      </p>`
    }
    <section class="panel">
      ${shown.length === 0 ? emptyNote('No playbook matches.') : shown.map((row) => playbookRow(viewer, pauses, people, row, row.playbook.alias === part))}
    </section>
    <nav class="pages" aria-label="Pages">
      <span>${formatCount(rows.length, 'playbook')} · page ${number} of ${pages}</span>
      ${link(number - 1, '← Previous')} ${link(number + 1, 'Next →')}
    </nav>
    <section class="panel">
      <h2>Other rights</h2>
      <dl class="pairs">
        ${RIGHTS.map((right) => {
          const names = people.filter(({ rights }) => rights.has(right)).map(({ name }) => name);
          return html`<dt><code>${right}</code></dt>
            <dd>${names.length > 0 ? nameList(names, NAMES_SHOWN) : '—'}</dd>`;
        })}
      </dl>
    </section>`;
}

function playbookRow(
  viewer: Viewer,
  pauses: readonly Pause[],
  people: readonly Person[],
  { playbook, placements }: { playbook: Playbook; placements: readonly Placement[] },
  named: boolean,
): Html {
  const lines = placements.map((placement) => {
    const { name: environment } = placement.environment;
    const names = people.filter((person) => mayRun(person, placement)).map(({ name }) => name);
    // Thousands of names on every line would make the page heavy, so only a playbook asked for by name has them all.
    const runners =
      names.length <= NAMES_SHOWN || named
        ? nameList(names, NAMES_SHOWN)
        : html`${names.slice(0, NAMES_SHOWN).join(', ')}
            <a href="${withQuery(PATH, { playbook: playbook.alias, environment })}"
              >and ${formatNumber(names.length - NAMES_SHOWN)} more</a
            >`;
    const guards = describeGuards(viewer, playbook, placement, pauses).map(
      ({ means, blocksNow }) => html`<small>${blocksNow && badge('In force now', 'bad')} ${means}</small>`,
    );
    return html`<dt>${environmentTag(viewer.rulebook, environment)}</dt>
      <dd>${names.length > 0 ? runners : 'Nobody'}${guards}</dd>`;
  });
  return html`<article class="grant">
    <div>
      <h3>${playbook.alias}</h3>
      <small>${playbook.description.en}</small>
    </div>
    <dl class="pairs">${lines}</dl>
  </article>`;
}
