import type { Span } from '../../domain/chat/channel.js';
import type { Refusal } from '../../domain/request/refusal.js';
import { code, lines, spansOf, t, type Text } from '../text/spans.js';
import { Voice, type Reader } from '../text/voice.js';
import { explainAccess } from './access.js';
import { explainGuard } from './guard.js';
import { explainProgram } from './program.js';
import { explainRequest } from './request.js';

export type RefusalOf<Code extends Refusal['code']> = Extract<Refusal, { code: Code }>;

export type Explanation = readonly [reason: Text, remedy: Text];

/** The code, the reason, and what to do instead. */
export function wordRefusal(refusal: Refusal, reader: Reader): Span[] {
  return spansOf(refusalText(refusal, new Voice(reader)));
}

export function refusalText(refusal: Refusal, v: Voice): Text {
  const [, remedy] = explain(refusal, v);
  return lines(refusalReason(refusal, v), remedy);
}

export function refusalReason(refusal: Refusal, v: Voice): Text {
  const [reason] = explain(refusal, v);
  return t`${code(refusal.code)}: ${reason}`;
}

function explain(refusal: Refusal, v: Voice): Explanation {
  switch (refusal.code) {
    case 'unknown_user':
    case 'chat_not_allowed':
    case 'access_expired':
    case 'right_missing':
    case 'playbook_not_allowed':
    case 'awx_role_missing':
    case 'environment_forbidden':
      return explainAccess(refusal, v);
    case 'unknown_playbook':
    case 'unknown_environment':
    case 'environment_not_allowed':
    case 'target_not_allowed':
    case 'unknown_var':
    case 'invalid_var':
    case 'invalid_ticket':
    case 'invalid_time':
      return explainRequest(refusal, v);
    case 'outside_token':
    case 'too_many_cards':
    case 'incomplete_request':
    case 'token_ended':
    case 'no_chat':
    case 'secret_in_request':
    case 'key_reused':
      return explainProgram(refusal, v);
    default:
      return explainGuard(refusal, v);
  }
}
