// The lines of an outcome that say what happened on which hosts.
import { groupLikeFailures } from '../../domain/run/failures.js';
import { countHosts, hostsOffCard, hostsWith, type HostResult } from '../../domain/run/host-result.js';
import type { Outcome } from '../../domain/run/outcome.js';
import { code, joined, lines, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';

const MOST_FAILURES = 3;
/** Ten lists, the failures and the end of the output must fit in one message. */
const LONGEST_LIST = 130;

export function countsLine(hosts: readonly HostResult[], v: Voice): Text {
  const counts = countHosts(hosts);
  if (!counts) return undefined;
  const { unfinished, not_reached, ...always } = counts;
  const shown = { ...always, ...(unfinished > 0 && { unfinished }), ...(not_reached > 0 && { not_reached }) };
  const pairs = Object.entries(shown).map(([name, count]) => `${name}=${count}`);
  return `${v.say('Hosts', 'Хосты')}: ${pairs.join(' ')}`;
}

/** Like failures once, each with its hosts. Those that do not fit are still named. */
export function failureLines({ hosts, failures }: Outcome, v: Voice): Text {
  const groups = groupLikeFailures(failures).slice(0, MOST_FAILURES);
  const explained = new Set(groups.flatMap((group) => group.hosts));
  const others = hostsWith(hosts, 'failed', 'unreachable').filter((host) => !explained.has(host));
  const dark = new Set(hostsWith(hosts, 'unreachable'));
  const label = (names: readonly string[]): string =>
    names.every((host) => dark.has(host)) ? v.say('Unreachable', 'Недоступны') : v.say('Failed', 'С ошибкой');
  return lines(
    ...groups.map(({ hosts: names, task, message }) =>
      joined([hostLine(label(names), names, v), task && code(task, 100), message && code(message, 300)], ' · '),
    ),
    hostLine(groups.length > 0 ? v.say('With other errors', 'С другими ошибками') : label(others), others, v),
  );
}

/** The hosts that neither failed nor were done as the card showed. */
export function hostLines({ hosts, started }: Outcome, dryRun: boolean, v: Voice): Text {
  const unfinished = hosts.filter(({ result }) => result === 'unfinished');
  const named = (changed: boolean): string[] =>
    unfinished.filter((each) => (each.changed === true) === changed).map(({ host }) => host);
  const changedLabel = dryRun
    ? v.say('Would change, and not seen to finish', 'Были бы изменены, проверка не доведена до конца')
    : v.say('⚠️ Changed, and not seen to finish', '⚠️ Изменены, но не доведены до конца');
  return lines(
    hostLine(changedLabel, named(true), v),
    hostLine(v.say('Not seen to finish', 'Не доведены до конца'), named(false), v),
    started && hostLine(v.say('Not reached', 'Не затронуты'), hostsWith(hosts, 'not_reached'), v),
    hostLine(
      v.say('⚠️ It also ran on hosts that were not on the card', '⚠️ Затронуты и хосты, которых не было в карточке'),
      hostsOffCard(hosts),
      v,
    ),
  );
}

export function skippedPlayLines({ skippedPlays, skipsExpected }: Outcome, v: Voice): Text {
  if (skippedPlays.length === 0) return undefined;
  const plays = v.names(skippedPlays, 0, 2 * LONGEST_LIST);
  if (skipsExpected)
    return t`${v.say('Plays skipped, as the catalog expects', 'Пропущены play, как и ожидает каталог')}: ${plays}`;
  const [add, expect] = [code('also_limit'), code('skips_plays: true')];
  return lines(
    t`⚠️ ${v.say('These plays had no hosts, and were skipped', 'Эти play остались без хостов и пропущены')}: ${plays}`,
    v.say(
      t`To run them, the platform team adds their hosts to the playbook's ${add}. If they need not run, it sets ${expect}.`,
      t`Чтобы они выполнялись, платформенная команда добавит их хосты в ${add} плейбука. Если они не нужны, задаст ${expect}.`,
    ),
  );
}

function hostLine(label: string, names: readonly string[], v: Voice): Text {
  return names.length > 0 && t`${label} (${names.length}): ${v.names(names, 0, LONGEST_LIST)}`;
}
