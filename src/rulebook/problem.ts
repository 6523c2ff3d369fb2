import leven from 'leven';

/** Lines and columns count from 1. */
export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** Something wrong at one position in a file. */
export interface Problem extends Position {
  /** The cause, then the remedy. */
  readonly message: string;
}

const QUOTED_LENGTH = 60;
const LISTED_NAMES = 20;

export function fileProblem(file: string, message: string): Problem {
  return { file, line: 1, column: 1, message };
}

/** One line. Invisible characters are spelled out, so that a file cannot steer a terminal. */
export function formatProblem({ file, line, column, message }: Problem): string {
  return `${file}:${line}:${column}: ${message}`.replace(
    /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16) ?? ''}}`,
  );
}

/** In reading order, each once: an anchor's mistake is met again at every alias. */
export function sortProblems(problems: readonly Problem[]): Problem[] {
  const distinct = new Map(problems.map((problem) => [formatProblem(problem), problem]));
  return [...distinct.values()].sort(
    (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.column - b.column,
  );
}

export function quote(text: string): string {
  return `"${text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text}"`;
}

/** A sentence with the nearest of the known names or, if none is near, with all of them. */
export function suggestName(word: string, known: Iterable<string>): string {
  const names = [...known];
  const typed = word.slice(0, QUOTED_LENGTH).toLowerCase();
  let nearest: string | undefined;
  let least = Math.max(2, typed.length / 3) + 0.5;
  for (const name of names) {
    const lower = name.toLowerCase();
    const shortened = typed.length > 2 && (lower.startsWith(typed) || typed.startsWith(lower));
    // Swapped letters are two edits, and yet the likelier slip.
    const swapped = Array.from(typed).sort().join() === Array.from(lower).sort().join();
    const distance = Math.min(leven(typed, lower) - Number(swapped) / 2, shortened ? 2.25 : Infinity);
    if (distance < least) {
      nearest = name;
      least = distance;
    }
  }
  if (nearest !== undefined) return `Did you mean ${quote(nearest)}?`;
  if (names.length === 0) return 'Define it first.';
  return `Choose from: ${names.slice(0, LISTED_NAMES).join(', ')}${names.length > LISTED_NAMES ? ', …' : '.'}`;
}
