import type { Button, Span } from '../../domain/chat/channel.js';
import { firstOfEachCode, type ReasonCode, type Refusal } from '../../domain/request/refusal.js';
import { aboutRun, type NoticeOf } from '../terms.js';
import { bold, button, code, command, lines, paragraphs, spansOf, t, type Text } from '../text/spans.js';
import { Voice, type Locale } from '../text/voice.js';
import { ACCESS_REFUSALS } from './access.js';
import { GUARD_REFUSALS } from './guard.js';
import { PROGRAM_REFUSALS } from './program.js';
import { REQUEST_REFUSALS } from './request.js';
import type { Explanations, ReasonAndRemedy, RefusalOf } from './types.js';

const EXPLANATIONS: Explanations = { ...ACCESS_REFUSALS, ...REQUEST_REFUSALS, ...GUARD_REFUSALS, ...PROGRAM_REFUSALS };

export function refusalsText({ refusals, run, breakGlass }: NoticeOf<'refusal'>, v: Voice): Text {
  const shown = firstOfEachCode(refusals);
  const title = run
    ? v.say('⛔ Stopped before the launch', '⛔ Остановлено до запуска')
    : v.say('⛔ Refused', '⛔ Отказано');
  return paragraphs(
    run ? aboutRun(bold(title), run, v) : bold(title),
    ...shown.map((refusal) => refusalText(refusal, v)),
    v.more(refusals.length - shown.length),
    breakGlass &&
      v.say(
        t`In an emergency, ${command('/breakglass REASON')} passes this. The auditors are told at once.`,
        t`При аварии это можно обойти: ${command('/breakglass ПРИЧИНА')}. Аудиторы сразу об этом узнают.`,
      ),
  );
}

export function refusalButtons(
  { refusals, leaveOut, run, requestId = run?.requestId }: NoticeOf<'refusal'>,
  v: Voice,
): Button[][] {
  if (leaveOut) return [[button(v.say('Leave these hosts out', 'Исключить эти хосты'), 'without', leaveOut)]];
  const unpromoted = refusals.find((refusal) => refusal.code === 'not_promoted');
  if (unpromoted?.remedy !== 'run' || requestId === undefined) return [];
  const { from } = unpromoted;
  return [[button(v.say(`Run it in ${from}…`, `Запустить в ${from}…`), 'source', requestId)]];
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

export function explain<Code extends ReasonCode>(refusal: RefusalOf<Code> & { code: Code }, v: Voice): ReasonAndRemedy {
  return EXPLANATIONS[refusal.code](refusal, v);
}
