export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values) => quantile(values, 0.5);

const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 4 });

/** Prints ours beside its peer, with their ratio and whether it is within `atMost` or `atLeast`. */
export function compare(what, unit, ours, peer, { atMost = undefined, atLeast = undefined } = {}) {
  const ratio = ours / peer;
  const met = ratio <= (atMost ?? Infinity) && ratio >= (atLeast ?? 0);
  const bound = atMost === undefined ? atLeast && `≥ ${atLeast}` : `≤ ${atMost}`;
  const target = bound ? `${bound}, ${met ? 'met' : 'MISSED'}` : '';
  console.log(`| ${what} | ${figure(ours)} ${unit} | ${figure(peer)} ${unit} | ${figure(ratio)} | ${target} |`);
}

export function heading(title) {
  console.log(`\n## ${title}\n\n| What | Ours | Beside | Ratio | Target |\n| --- | --- | --- | --- | --- |`);
}
