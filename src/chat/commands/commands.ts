import type { Right } from '../../domain/request/refusal.js';
import { holdsRight } from '../../policy/access.js';
import {
  keepOpenCard,
  mergeEffects,
  refuseCommand,
  replyWithRemark,
  withdrawOpenCard,
  type Effects,
  type Turn,
} from '../dialogue/turn.js';
import { breakGlass, refuse } from './approval.js';
import { audit } from './audit.js';
import { cancel } from './cancel.js';
import { help, playbooks, whoami } from './guidance.js';
import { history, status } from './lists.js';
import { consoleLink, invite } from './sign-in.js';
import { pause, resume } from './stop-switch.js';

interface Command {
  /** `committed`: it wrote its effects itself, in a transaction that held the launch lock or the pauses. */
  readonly handle: (turn: Turn, argument: string) => Effects | Promise<Effects | 'committed'>;
  /** What becomes of the open card. A command that `handles` it deals with the card itself. */
  readonly card: 'keeps' | 'withdraws' | 'handles';
  readonly right?: Right;
  readonly privateOnly?: true;
}

export const COMMANDS: ReadonlyMap<string, Command> = new Map<string, Command>([
  ['start', { handle: help, card: 'keeps' }],
  ['help', { handle: help, card: 'keeps' }],
  ['playbooks', { handle: playbooks, card: 'keeps' }],
  ['whoami', { handle: whoami, card: 'keeps' }],
  ['status', { handle: status, card: 'keeps' }],
  ['history', { handle: history, card: 'keeps' }],
  ['audit', { handle: audit, card: 'keeps', right: 'audit', privateOnly: true }],
  ['console', { handle: consoleLink, card: 'keeps', right: 'audit', privateOnly: true }],
  ['invite', { handle: invite, card: 'withdraws', privateOnly: true }],
  ['refuse', { handle: refuse, card: 'withdraws', right: 'approve' }],
  ['run', { handle: (turn) => replyWithRemark(turn, 'run_needs_text'), card: 'withdraws' }],
  ['cancel', { handle: cancel, card: 'handles' }],
  ['breakglass', { handle: breakGlass, card: 'handles', right: 'break-glass' }],
  ['pause', { handle: pause, card: 'handles', right: 'pause' }],
  ['resume', { handle: resume, card: 'handles', right: 'resume' }],
]);

const UNKNOWN: Command = { handle: (turn) => replyWithRemark(turn, 'unknown_command'), card: 'withdraws' };

export async function runCommand(turn: Turn, name: string, argument: string): Promise<Effects | 'committed'> {
  const { handle, card, right, privateOnly } = COMMANDS.get(name) ?? UNKNOWN;
  const forCard = card === 'keeps' ? keepOpenCard(turn) : withdrawOpenCard(turn);
  if (right && !holdsRight(turn.person, right, turn.act.at))
    return mergeEffects(forCard, refuseCommand(turn, name, { code: 'right_missing', right }));
  if (privateOnly && turn.item.place.group) return mergeEffects(forCard, refuseCommand(turn, name, 'private_only'));

  const effects = await handle(turn, argument);
  return card === 'handles' || effects === 'committed' ? effects : mergeEffects(forCard, effects);
}
