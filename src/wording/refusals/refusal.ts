import type { Span } from '../../domain/chat/channel.js';
import type { Notice } from '../../domain/chat/notice.js';
import type { Refusal } from '../../domain/request/refusal.js';
import { aboutRun } from '../terms.js';
import { bold, code, lines, paragraphs, spansOf, t, type Text } from '../text/spans.js';
import { Voice, type Locale } from '../text/voice.js';
import { explainAccess } from './access.js';
import { explainGuard } from './guard.js';
import { explainProgram } from './program.js';
import { explainRequest } from './request.js';
import type { ReasonAndRemedy } from './types.js';

/** Of each code, so that a thousand unknown hosts cannot push another reason out of sight. */
const MOST_ALIKE = 5;

export function refusalsText({ refusals, run, breakGlass }: Extract<Notice, { kind: 'refusal' }>, v: Voice): Text {
  const seen = new Map<string, number>();
  const shown = refusals.filter(({ code }) => {
    const alike = (seen.get(code) ?? 0) + 1;
    seen.set(code, alike);
    return alike <= MOST_ALIKE;
  });
  const title = run
    ? v.say('⛔ Stopped before the launch', '⛔ Остановлено до запуска')
    : v.say('⛔ Refused', '⛔ Отказано');
  return paragraphs(
    run ? aboutRun(bold(title), run, v) : bold(title),
    ...shown.map((refusal) => refusalText(refusal, v)),
    v.more(refusals.length - shown.length),
    breakGlass &&
      v.say(
        t`In an emergency, ${code('/breakglass REASON')} passes this. The auditors are told at once.`,
        t`При аварии это можно обойти: ${code('/breakglass ПРИЧИНА')}. Аудиторы сразу об этом узнают.`,
      ),
  );
}

/** The code, the reason, and what to do instead. */
export function wordRefusal(refusal: Refusal, locale: Locale): Span[] {
  return spansOf(refusalText(refusal, new Voice(locale)));
}

function refusalText(refusal: Refusal, v: Voice): Text {
  const [, remedy] = explain(refusal, v);
  return lines(refusalReason(refusal, v), remedy);
}

export function refusalReason(refusal: Refusal, v: Voice): Text {
  const [reason] = explain(refusal, v);
  return t`${code(refusal.code)}: ${reason}`;
}

function explain(refusal: Refusal, v: Voice): ReasonAndRemedy {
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
