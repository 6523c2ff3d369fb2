import { Composer, Lexer, LineCounter, Parser, type CST, type ParsedNode, type YAMLError } from 'yaml';
import { MAX_FILE_BYTES } from '../files.js';
import type { Problem } from '../problem.js';
import { SourceNode, type SourceFile } from './source-node.js';
import { buildTree, MAX_DEPTH, TOO_DEEP, UnreadableYamlError } from './tree.js';

const MAX_TOKENS = 2_000_000;
const REMEDIES: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  TAG_RESOLVE_FAILED: 'Put a value that starts with "!" in quotes.',
  BAD_DQ_ESCAPE: 'Put a pattern in single quotes.',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put a value that holds ": " in quotes.',
};

/**
 * Reads one YAML (or JSON) document. What is wrong with it, now or later through a node, is added to `problems`.
 * Undefined if it cannot be read at all. With `foreignTags`, a tag such as Ansible's `!unsafe` is passed over.
 */
export function readYaml(
  file: string,
  text: string,
  problems: Problem[],
  { foreignTags = false } = {},
): SourceNode | undefined {
  const lines = new LineCounter();
  lines.addNewLine(0);
  const source: SourceFile = {
    locate(offset) {
      const { line, col } = lines.linePos(offset);
      return { file, line, column: col };
    },
    report: (offset, message) => problems.push({ ...source.locate(offset), message }),
  };
  try {
    if (text.length > MAX_FILE_BYTES) throw new UnreadableYamlError(0, 'The file is over 8 MiB. Split it.');
    if (text.includes('\0')) throw new UnreadableYamlError(0, 'The file is not UTF-8 text. Save it as UTF-8.');
    const root = parseDocument(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), lines, foreignTags);
    return new SourceNode(source, buildTree(root, source.report));
  } catch (error) {
    if (!(error instanceof UnreadableYamlError)) throw error;
    source.report(error.offset, error.message);
    return undefined;
  }
}

function parseDocument(text: string, lines: LineCounter, foreignTags: boolean): ParsedNode | null {
  let root: ParsedNode | null = null;
  const composer = new Composer({ uniqueKeys: false, resolveKnownTags: false });
  // Unless a document is forced, an error that comes before the first one is lost.
  for (const document of composer.compose(parseTokens(text, lines), true, text.length)) {
    const tags = foreignTags ? [] : document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED');
    // What follows the first syntax error is mostly its echo.
    const error = document.errors[0] ?? tags[0];
    if (error) throw new UnreadableYamlError(error.pos[0], describeSyntaxError(error, text));
    const { contents } = document;
    if (contents === null || contents.range[0] === contents.range[1]) continue;
    if (root) throw new UnreadableYamlError(document.range[0], 'A second YAML document starts here. Remove the "---".');
    root = contents;
  }
  return root;
}

/** Feeds the parser by hand, to stop at a stray token, and at deep nesting before anything recurses into it. */
function* parseTokens(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  for (const lexeme of readLexemes(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
    if (parser.stack.length > MAX_DEPTH + 2) throw new UnreadableYamlError(parser.offset, TOO_DEEP);
  }
  yield* parser.end();
}

/** Counts them all before any is parsed, which costs far more time and memory. */
function readLexemes(text: string): string[] {
  const found: string[] = [];
  for (const lexeme of new Lexer().lex(text)) {
    found.push(lexeme);
    if (found.length > MAX_TOKENS)
      throw new UnreadableYamlError(0, 'The file has over 2 million YAML tokens. Split it.');
  }
  return found;
}

function describeSyntaxError({ code, message, pos: [start, end] }: YAMLError, text: string): string {
  const remedy = /[:-]\u00A0|^ *\u00A0/m.test(text.slice(text.lastIndexOf('\n', start) + 1, end))
    ? 'Replace the no-break spaces here with plain ones.'
    : (REMEDIES[code] ?? 'Check the indentation, quotes and brackets.');
  return `This is not valid YAML: ${message.slice(0, 120)}. ${remedy}`;
}
