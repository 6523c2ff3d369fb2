import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { rulebookFrom } from '../../src/rulebook/load.js';
import { formatProblem } from '../../src/rulebook/problem.js';
import { readYaml } from '../../src/rulebook/yaml/read.js';
import { exampleFiles } from '../support/rulebook.js';

function read(text, options) {
  const problems = [];
  const root = readYaml('f', text, problems, options);
  return { root, problems: problems.map(formatProblem) };
}

test('a scalar is there both as written and as typed', () => {
  const { root } = read('a: [1.10, no, true, "x", ~]\n1.10:');
  expect(root.data).toEqual({ a: ['1.10', 'no', 'true', 'x', null], '1.10': null });
  expect(root.typed).toEqual({ a: [1.1, 'no', true, 'x', null], '1.10': null });
});

test.each([
  ['a BOM', '\uFEFFa:\n  b: [\n    x,\n  ]\n'],
  ['CRLF', 'a:\r\n  b:\r\n    - x\r\n'],
  ['document marks', '---\na: { b: [x] }\n...\n---\n'],
])('%s changes nothing', (_, text) => {
  expect(read(text)).toMatchObject({ root: { data: { a: { b: ['x'] } } }, problems: [] });
});

test("a map's own keys win over merged ones, and an earlier merge over a later", () => {
  const { root } = read('a: &a { x: 1, y: 1 }\nb: &b { y: 2, z: 2, w: 2 }\nc: { x: 3, <<: [*a, *b], w: 3 }');
  expect(root.at('c').typed).toEqual({ x: 3, y: 1, z: 2, w: 3 });
});

const chain = (length, link) =>
  ['a0: &a0 [x]', ...Array.from({ length }, (_, i) => `a${i + 1}: &a${i + 1} ${link(`*a${i}`)}`)].join('\n');

test.each([
  ['a repeated key', 'a: 1\nb: 2\na: 3', /^f:3:1: "a" is defined twice/],
  ['an unknown alias', 'a: &base 1\nb: *bsae', /^f:2:4: .*Did you mean "base"/],
  ['an alias of itself', 'a: &a [*a]', /No anchor "a"/],
  ['a merge of a scalar', 'a: { <<: 1 }', /merges maps only/],
  ['a second document', 'a: 1\n---\nb: 2', /^f:2:1: A second YAML document/],
  ['a tag', 'a: !vault x', /^f:1:4: .*in quotes/],
  ['unquoted Jinja', 'a: {{ x }}', /Put it in quotes/],
  ['__proto__', '__proto__: { admin: true }', /reserved/],
  ['UTF-16', 'a\0:\0', /not UTF-8/],
  ['an alias bomb', chain(30, (alias) => `[${Array(9).fill(alias)}]`), /aliases expand/],
  ['deep aliases', chain(60, (alias) => `[${alias}]`), /more than 50 levels/],
  ['deep brackets', '['.repeat(1_000_000), /more than 50 levels/],
  ['deep dashes', '- '.repeat(100_000), /more than 50 levels/],
  ['a no-break space', 'a:\n  b:\u00A0x\n  c: y', /^f:2:3: .*no-break/],
  ['a stray bracket at the start', ']\na: 1', /^f:1:1: This is not valid YAML/],
  ['stray brackets', `a: 1\n${']\n'.repeat(100_000)}`, /^f:2:1: This is not valid YAML/],
  ['stray brackets after a list', `[a]\n${']\n'.repeat(100_000)}`, /^f:2:1: This is not valid YAML/],
  ['a flood of tokens', `[${'a,'.repeat(1_000_000)}]`, /2 million YAML tokens/],
  ['a huge text', `#${'x'.repeat(9_000_000)}`, /over 8 MiB/],
])('%s is refused', (_, text, message) => {
  expect(read(text).problems).toEqual([expect.stringMatching(message)]);
});

test('a text is read without a problem only if it is valid YAML, and then in full', () => {
  const pieces = ['a', 'b', ': ', '- ', '\n', '  ', '[', ']', '{', '}', ',', '"', '#', '---\n', '|', '? '];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 10 }), (parts) => {
      const { root, problems } = read(parts.join(''));
      if (problems.length > 0) return;
      const documents = parseAllDocuments(parts.join(''));
      expect([...(documents.errors ?? []), ...documents.flatMap(({ errors }) => errors)]).toEqual([]);
      expect(root.typed).toEqual(documents.map((document) => document.toJS()).find((data) => data !== null) ?? null);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("Ansible's tags can be passed over", () => {
  expect(read('a: !unsafe x', { foreignTags: true })).toMatchObject({ root: { data: { a: 'x' } }, problems: [] });
});

test('2,000 playbooks may share an anchor, whose mistake is reported once', () => {
  const files = (role) => ({
    ...exampleFiles(),
    'policies/many.yaml': [
      `x-base: &base { environments: [dev, prod], targets: [web], roles: [${role}], vars: { v: { pattern: 'a+' } } }`,
      'playbooks:',
      ...Array.from({ length: 2000 }, (_, i) => `  p${i}: { <<: *base, template: T${i} }`),
    ].join('\n'),
  });
  expect(rulebookFrom(files('senior')).playbooks.get('p1999').placements.get('prod')).toMatchObject({
    template: 'T1999',
    roles: ['senior'],
  });
  expect(() => rulebookFrom(files('senor'))).toThrow(/^policies\/many.yaml:1:68: [^\n]*$/);
});
