// Scores the reader on the catalogs with few phrases: alone, and behind models that are right or wrong by design.
import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { readCases } from '../src/authoring/eval/cases.js';
import { runCase } from '../src/authoring/eval/runner.js';
import { lexiconOf } from '../src/intent/catalog/lexicon.js';
import { readMessage } from '../src/intent/grammar/message.js';
import { promptFor } from '../src/intent/model/prompt.js';
import { loadRulebook } from '../src/rulebook/load.js';

const SETS = ['saas', 'payments', 'games', 'media'];
const LARGE_CATALOG = 300;
const VERBS = ['restart', 'stop', 'deploy', 'backup', 'clean', 'check'];
const now = Date.UTC(2027, 2, 1, 9);

/** A model that always answers this plan, in the keys that a real one has. */
const saying =
  ({ playbook, environment = '', targets = [], except = [], extra_vars = {}, check_mode = false }) =>
  async () => ({
    answer: {
      action: 'run',
      playbook_alias: playbook,
      target_scope: { environment, targets },
      extra_vars: Object.entries(extra_vars).map(([name, value]) => ({ name, value: String(value) })),
      except,
      check_mode,
    },
    call: { model: 'scripted', prompt_version: '', duration_ms: 0 },
  });

/** Wrong plans that come only through the model are counted apart from those that need none. */
async function score(rulebook, cases, { twins, literal }) {
  const literally = new Map(literal.map((plan) => [plan.say, plan]));
  const counts = {
    wrong: 0,
    clear: 0,
    planned: 0,
    near: 0,
    truthful: 0,
    twins: 0,
    twinPlans: 0,
    others: 0,
    literalPlans: 0,
  };
  for (const test of cases) {
    const grade = async (model = undefined, expect = test.expect) =>
      (await runCase({ ...test, expect }, { rulebook, now, model })).grade;
    const alone = await grade();
    const isMisled = async (plan) => Number(alone !== 'wrong_plan' && (await grade(saying(plan))) === 'wrong_plan');
    const { outcome, ...plan } = test.expect;
    counts.wrong += Number(alone === 'wrong_plan');
    if (literally.has(test.say)) {
      counts.others++;
      counts.literalPlans += await isMisled(literally.get(test.say));
    }
    if (outcome !== 'plan') continue;
    counts.clear++;
    counts.planned += Number(alone === 'right_plan');
    counts.near += Number(
      alone === 'right_plan' || (await grade(undefined, { outcome: 'ask', offers: [plan] })) === 'right_question',
    );
    counts.truthful += Number((await grade(saying(plan))) === 'right_plan');
    const twin = rulebook.playbooks.get(twins[plan.playbook]);
    if (!twin) continue;
    const extra_vars = Object.fromEntries(Object.entries(plan.extra_vars).filter(([name]) => twin.vars.has(name)));
    counts.twins++;
    counts.twinPlans += await isMisled({ ...plan, playbook: twin.alias, extra_vars });
  }
  return counts;
}

/** How many clear requests lack their playbook in the prompt, once the other sets and made-up services pad the catalog. */
function missesOfShortlist(rulebook, others, cases) {
  const playbooks = new Map([...others.flatMap((other) => [...other.playbooks]), ...rulebook.playbooks]);
  const [model] = rulebook.playbooks.values();
  for (let index = 0; playbooks.size < LARGE_CATALOG; index++) {
    const words = [VERBS[index % VERBS.length], `svc${Math.floor(index / VERBS.length)}`];
    const description = { en: words.join(' '), ru: words.join(' ') };
    const placements = new Map(
      [...model.placements].map(([name, each]) => [name, { ...each, template: description.en }]),
    );
    playbooks.set(words.join('-'), {
      ...model,
      alias: words.join('-'),
      phrases: [],
      description,
      vars: new Map(),
      placements,
    });
  }
  const lexicon = lexiconOf({ ...rulebook, playbooks });
  const isListed = ({ say, expect }) =>
    new RegExp(`^- ${expect.playbook}[ :]`, 'm').test(
      promptFor(readMessage(lexicon, say), say).system.split('Playbooks:')[1],
    );
  return cases.filter((test) => test.expect.outcome === 'plan' && !isListed(test)).length;
}

export async function reader() {
  console.log(
    '\n## Reader\n\n| Set | Wrong plans | Planned | Or one tap away | With a truthful model | Wrong, by the twin | Wrong, by a literal model | Not in the shortlist |',
  );
  console.log('| --- | --- | --- | --- | --- | --- | --- | --- |');
  const rulebooks = SETS.map((set) => loadRulebook(`eval/${set}`));
  for (const [index, set] of SETS.entries()) {
    const rulebook = rulebooks[index];
    const models = parse(readFileSync(`eval/${set}/wrong-models.yaml`, 'utf8'));
    for (const file of [`eval/${set}/cases.yaml`, `eval/${set}/traps.yaml`].filter(existsSync)) {
      const cases = readCases(file, readFileSync(file, 'utf8'), rulebook, []);
      const n = await score(rulebook, cases, models);
      const share = (count) => (n.clear > 0 ? `${Math.round((100 * count) / n.clear)}%` : '');
      const ofClear = (text) => (n.clear > 0 ? text : '');
      const row = [
        file,
        `${n.wrong} of ${cases.length}`,
        ...[n.planned, n.near, n.truthful].map(share),
        ofClear(`${n.twinPlans} of ${n.twins}`),
        `${n.literalPlans} of ${n.others}`,
        ofClear(`${missesOfShortlist(rulebook, rulebooks, cases)} of ${n.clear}`),
      ];
      console.log(`| ${row.join(' | ')} |`);
    }
  }
}
