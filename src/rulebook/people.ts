import type { Right } from '../domain/request/refusal.js';
import { readInstant } from './calendar.js';
import type { Context } from './context.js';
import type { Definitions } from './definitions.js';
import { quote } from './problem.js';
import type { Person, Rulebook } from './rulebook.js';
import { chatSchema, personSchema, roleSchema } from './schema.js';
import { readFields, readShape } from './shape.js';
import type { SourceNode } from './source.js';

export function compilePeople(context: Context): Pick<Rulebook, 'roles' | 'people' | 'peopleByTelegram'> {
  const roles = new Map<string, ReadonlySet<Right>>();
  for (const [name, spot] of context.definitions.of('roles'))
    roles.set(name, new Set(readShape(spot, roleSchema)?.can));

  const people = new Map<string, Person>();
  const peopleByTelegram = new Map<number, Person>();
  for (const [name, spot] of context.definitions.of('people')) {
    const person = compilePerson(context, spot, roles);
    people.set(name, person);
    if (person.telegram === undefined) continue;
    const first = peopleByTelegram.get(person.telegram);
    if (first) reportSharedId(spot, person.telegram, first.name);
    else peopleByTelegram.set(person.telegram, person);
  }
  return { roles, people, peopleByTelegram };
}

function compilePerson({ definitions, timezone }: Context, spot: SourceNode, rightsOf: Rulebook['roles']): Person {
  const { telegram, roles = [], awx, until: date } = readFields(spot, personSchema);
  definitions.checkNames('roles', spot.at('roles'));
  const until = date === undefined ? undefined : readInstant(date, timezone);
  if (date !== undefined && until === undefined) {
    spot.at('until').report(`${quote(date)} is not a date. Write year, month and day: 2027-06-30.`);
  }
  return {
    name: spot.name,
    ...(telegram !== undefined && { telegram }),
    roles,
    rights: new Set(roles.flatMap((role) => [...(rightsOf.get(role) ?? [])])),
    ...(awx !== undefined && { awx }),
    ...(until !== undefined && { until }),
  };
}

export function compileChats(definitions: Definitions): Map<number, string> {
  const chats = new Map<number, string>();
  for (const [name, spot] of definitions.of('chats')) {
    const { telegram } = readFields(spot, chatSchema);
    if (telegram === undefined) continue;
    const first = chats.get(telegram);
    if (first === undefined) chats.set(telegram, name);
    else reportSharedId(spot, telegram, first);
  }
  return chats;
}

function reportSharedId(spot: SourceNode, id: number, first: string): void {
  spot.at('telegram').report(`The id ${id} is used twice: for ${quote(first)} and ${quote(spot.name)}. Keep one.`);
}
