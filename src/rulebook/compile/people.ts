import type { Right } from '../../domain/request/refusal.js';
import { readInstant } from '../calendar.js';
import { quote } from '../problem.js';
import type { Person, Rulebook } from '../rulebook.js';
import { chatSchema, personSchema, roleSchema } from '../schema/schema.js';
import { readFields, readShape } from '../schema/shape.js';
import type { SourceNode } from '../yaml/source-node.js';
import type { CompileContext } from './context.js';
import type { Definitions } from './definitions.js';

export function compilePeople(context: CompileContext): Pick<Rulebook, 'roles' | 'people' | 'peopleByTelegram'> {
  const roles = new Map<string, ReadonlySet<Right>>();
  for (const [name, node] of context.definitions.section('roles'))
    roles.set(name, new Set(readShape(node, roleSchema)?.can));

  const people = new Map<string, Person>();
  const peopleByTelegram = new Map<number, Person>();
  for (const [name, node] of context.definitions.section('people')) {
    const person = compilePerson(context, node, roles);
    people.set(name, person);
    if (person.telegram === undefined) continue;
    const first = peopleByTelegram.get(person.telegram);
    if (first) reportSharedId(node, person.telegram, first.name);
    else peopleByTelegram.set(person.telegram, person);
  }
  return { roles, people, peopleByTelegram };
}

function compilePerson(context: CompileContext, node: SourceNode, rightsOf: Rulebook['roles']): Person {
  const { telegram, roles = [], awx, until: date } = readFields(node, personSchema);
  context.definitions.checkNames('roles', node.at('roles'));
  const until = date === undefined ? undefined : readInstant(date, context.timezone);
  if (date !== undefined && until === undefined) {
    node.at('until').report(`${quote(date)} is not a date. Write year, month and day: 2027-06-30.`);
  }
  const rights = new Set(roles.flatMap((role) => [...(rightsOf.get(role) ?? [])]));
  return { name: node.name, telegram, roles, rights, awx, until };
}

export function compileChats(definitions: Definitions): Map<number, string> {
  const chats = new Map<number, string>();
  for (const [name, node] of definitions.section('chats')) {
    const { telegram } = readFields(node, chatSchema);
    if (telegram === undefined) continue;
    const first = chats.get(telegram);
    if (first === undefined) chats.set(telegram, name);
    else reportSharedId(node, telegram, first);
  }
  return chats;
}

function reportSharedId(node: SourceNode, id: number, first: string): void {
  node.at('telegram').report(`The id ${id} is used twice: for ${quote(first)} and ${quote(node.name)}. Keep one.`);
}
