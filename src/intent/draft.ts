import type { QuestionOption } from '../domain/request/question.js';
import type { RunRequest } from '../domain/request/request.js';
import { leadOf, typed } from './message.js';
import { asidesOf, unplaced } from './reading.js';
import type { PlaybookReading } from './sheet.js';

const MOST_VARIANTS = 12;

/** Undefined if the message says neither. */
export function checkModeIn(sheet: PlaybookReading): boolean | undefined {
  const roles = [...sheet.free()].map(({ role }) => role);
  return roles.includes('check') ? true : roles.includes('real') ? false : undefined;
}

/** The rival environments, tickets or values, of which a run takes one. */
export function conflictsIn(sheet: PlaybookReading): string[] {
  const values = [...sheet.values.keys()].map((name) => valuesOf(sheet, name));
  return [[...sheet.environments.keys()], [...sheet.tickets], unjoinedTargets(sheet), ...values]
    .filter((rivals) => rivals.length > 1)
    .flat();
}

/** Two targets make a list only with "and" or a comma: "db replicas" is not both. */
function unjoinedTargets({ targets, words, playbook }: PlaybookReading): string[] {
  const own = [...targets].filter(([name]) => playbook.targets.includes(name));
  const positions = own.flatMap(([, [word]]) => word?.at ?? []);
  const between = words.slice(Math.min(...positions), Math.max(...positions));
  return between.some(({ role, pause }) => role === 'and' || pause.includes(',')) ? [] : own.map(([name]) => name);
}

/** What the message surely says. Anything in conflict is left out. */
export function draftOf(sheet: PlaybookReading): QuestionOption {
  const [environment, rival] = sheet.environments;
  const [ticket, otherTicket] = sheet.tickets;
  const hosts = [...sheet.targets.values()].map(typed).join(', ');
  const request: RunRequest = {
    playbook: sheet.playbook.alias,
    ...(environment && !rival ? { environment: environment[0] } : {}),
    targets: [...sheet.targets.keys()],
    except: [...sheet.except.keys()],
    vars: [...sheet.values.keys()].flatMap((name) => {
      const [value, other] = valuesOf(sheet, name);
      return value !== undefined && other === undefined ? [{ name, value }] : [];
    }),
    checkMode: checkModeIn(sheet) ?? false,
    ...(ticket !== undefined && otherTicket === undefined ? { ticket } : {}),
  };
  return {
    request,
    evidence: { ...(environment && !rival ? { environment: typed(environment[1]) } : {}), ...(hosts ? { hosts } : {}) },
  };
}

/** The draft with each way of settling its conflicts, and with the guesses. */
export function variantsOf(sheet: PlaybookReading, draft: QuestionOption): QuestionOption[] {
  let variants = [draft];
  const branch = <Rival>(rivals: readonly Rival[], change: (request: RunRequest, rival: Rival) => RunRequest): void => {
    variants = variants
      .flatMap((variant) => rivals.map((rival) => ({ ...variant, request: change(variant.request, rival) })))
      .slice(0, MOST_VARIANTS);
  };
  const { environments } = sheet.message.lexicon.rulebook;
  const isProduction = (name: string): number => Number(environments.get(name)?.production);
  const safestFirst = [...sheet.environments.keys()].sort((a, b) => isProduction(a) - isProduction(b));
  if (safestFirst.length > 1) branch(safestFirst, (request, environment) => ({ ...request, environment }));
  const unjoined = unjoinedTargets(sheet);
  if (unjoined.length > 1)
    branch([...unjoined.map((name) => [name]), unjoined], (request, targets) => ({ ...request, targets }));
  const host = unplaced(sheet).find(
    ({ text, role, at }) => !role && /^[a-z][\w.-]*$/i.test(text) && leadOf(sheet.words, at)?.role === 'on',
  );
  // With the environment known, a strange word after "on" may be a host.
  if (host && sheet.environments.size === 1)
    branch([[host.text], []], (request, more) => ({ ...request, targets: [...request.targets, ...more] }));
  const asides = asidesOf(sheet);
  // In "web-01 is slow, restart nginx", the host may be where to run or only why.
  if (sheet.targets.size > 0 && [...sheet.targets.values()].flat().every(({ clause }) => asides.has(clause)))
    branch([draft.request.targets, []], (request, targets) => ({ ...request, targets }));
  if (sheet.tickets.size > 1) branch([...sheet.tickets], (request, ticket) => ({ ...request, ticket }));
  for (const name of new Set([...sheet.values.keys(), ...sheet.guesses.keys()])) {
    const guess = sheet.guesses.get(name);
    const values = sheet.values.has(name) || guess === undefined ? valuesOf(sheet, name) : [guess];
    branch(values, (request, value) => withValue(request, name, value));
  }
  return variants;
}

export function withValue(request: RunRequest, name: string, value: string): RunRequest {
  return { ...request, vars: [...request.vars.filter((other) => other.name !== name), { name, value }] };
}

function valuesOf({ values, playbook }: PlaybookReading, name: string): string[] {
  const said = values.get(name) ?? [];
  return playbook.vars.get(name)?.expected.type === 'list' ? [said.join(',')] : said;
}
