import type { Right } from '../../domain/request/refusal.js';
import { holds } from '../../policy/access.js';
import { both, keepingCard, refusingAct, remarking, withdrawingCard, type Effects, type Turn } from '../turn.js';
import { breakGlass, refuse } from './approval.js';
import { audit, consoleLink } from './audit.js';
import { cancel } from './cancel.js';
import { help, playbooks, whoami } from './guidance.js';
import { invite } from './invite.js';
import { history, status } from './lists.js';
import { pause, resume } from './stop-switch.js';

interface Command {
  readonly obey: (turn: Turn, argument: string) => Effects | Promise<Effects | 'committed'>;
  /** What becomes of the open card. A command that `handles` it deals with the card itself. */
  readonly card: 'keeps' | 'withdraws' | 'handles';
  readonly right?: Right;
  readonly privateOnly?: true;
}

const COMMANDS = new Map<string, Command>([
  ['start', { obey: help, card: 'keeps' }],
  ['help', { obey: help, card: 'keeps' }],
  ['playbooks', { obey: playbooks, card: 'keeps' }],
  ['whoami', { obey: whoami, card: 'keeps' }],
  ['status', { obey: status, card: 'keeps' }],
  ['history', { obey: history, card: 'keeps' }],
  ['audit', { obey: audit, card: 'keeps', right: 'audit', privateOnly: true }],
  ['console', { obey: consoleLink, card: 'keeps', right: 'audit', privateOnly: true }],
  ['invite', { obey: invite, card: 'withdraws', privateOnly: true }],
  ['refuse', { obey: refuse, card: 'withdraws', right: 'approve' }],
  ['run', { obey: (turn) => remarking(turn, 'run_needs_text'), card: 'withdraws' }],
  ['cancel', { obey: cancel, card: 'handles' }],
  ['breakglass', { obey: breakGlass, card: 'handles', right: 'break-glass' }],
  ['pause', { obey: pause, card: 'handles', right: 'pause' }],
  ['resume', { obey: resume, card: 'handles', right: 'resume' }],
]);

const UNKNOWN: Command = { obey: (turn) => remarking(turn, 'unknown_command'), card: 'withdraws' };

export async function obeyCommand(turn: Turn, name: string, argument: string): Promise<Effects | 'committed'> {
  const { obey, card, right, privateOnly } = COMMANDS.get(name) ?? UNKNOWN;
  const forCard = card === 'keeps' ? keepingCard(turn) : withdrawingCard(turn);
  if (right && !holds(turn.person, right, turn.act.at))
    return both(forCard, refusingAct(turn, name, { code: 'right_missing', right }));
  if (privateOnly && turn.item.place.group) return both(forCard, remarking(turn, 'private_only'));

  const effects = await obey(turn, argument);
  return card === 'handles' || effects === 'committed' ? effects : both(forCard, effects);
}
