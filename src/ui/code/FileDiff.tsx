import { useMemo, useState, type ReactNode } from 'react';
import { counted } from '../../base/wording';
import { hunksBetween, lineCounts } from '../../formats/code/changes';
import { CopyButton } from '../controls/text/CopyButton';
import { Counts } from './Counts';
import { languageOf } from './language';
import { rowsOf, type Line, type Row } from './rows';
import { tokensOf, type Token } from './tokens';

const PAGE = 400;

interface Props {
  readonly file: string;
  readonly before: string;
  readonly text: string;
}

/** The changes to one file. A text that has none is shown whole. */
export default function FileDiff({ file, before, text }: Props): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const [shown, setShown] = useState(PAGE);
  const { rows, counts } = useMemo(() => {
    const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
    const whole = { oldStart: 1, newStart: 1, oldLines: lines.length, newLines: lines.length };
    const hunks =
      before === text
        ? [{ ...whole, lines: lines.map((line) => ` ${line}`) }]
        : hunksBetween(before, text, isWhole ? Infinity : 3);
    return { rows: rowsOf(hunks, lines.length), counts: lineCounts(hunks) };
  }, [before, text, isWhole]);
  const { oldTokens, newTokens } = useMemo(() => {
    const lines = rows.slice(0, shown).filter((row) => row.kind !== 'gap');
    return {
      oldTokens: tokensOf(before, languageOf(file), new Set(lines.map((line) => line.before))),
      newTokens: tokensOf(text, languageOf(file), new Set(lines.map((line) => line.after))),
    };
  }, [rows, shown, before, text, file]);
  const show = (row: Row, index: number): ReactNode =>
    row.kind === 'gap' ? (
      <button key={index} type="button" className="diff-gap" onClick={() => setWhole(true)}>
        {counted(row.lines, 'unchanged line')}
      </button>
    ) : (
      <DiffLine
        key={index}
        line={row}
        tokens={row.kind === 'removed' ? oldTokens[row.before - 1] : newTokens[row.after - 1]}
      />
    );
  return (
    <div className="file-diff">
      <div className="row apart">
        <p className="prose">
          <code>{file}</code> {before !== text && <Counts {...counts} />}
        </p>
        <div className="row">
          {isWhole && (
            <button type="button" className="link faint-link" onClick={() => setWhole(false)}>
              Only the changes
            </button>
          )}
          <CopyButton label="Copy" text={text} />
        </div>
      </div>
      <div className="diff-lines" role="group" aria-label={`The code of ${file}`} tabIndex={0}>
        {rows.slice(0, shown).map(show)}
        {rows.length > shown && (
          <button type="button" className="diff-gap" onClick={() => setShown(4 * shown)}>
            Show more of the {counted(rows.length - shown, 'line')} that follow
          </button>
        )}
      </div>
    </div>
  );
}

const ELEMENTS = { same: 'span', removed: 'del', added: 'ins' } as const;

function DiffLine({ line, tokens }: { line: Line; tokens?: readonly Token[] }): ReactNode {
  const { kind, text, changed: [from, to] = [0, 0] } = line;
  const Text = ELEMENTS[kind];
  const part = (start: number, end: number): ReactNode[] => {
    let offset = 0;
    return (tokens ?? [{ text, kind: '' }]).map((token, index) => {
      const piece = token.text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
      offset += token.text.length;
      return piece && token.kind ? (
        <span key={index} className={token.kind}>
          {piece}
        </span>
      ) : (
        piece
      );
    });
  };
  return (
    <div className={`diff-line ${kind}`} data-line={kind === 'removed' ? line.before : line.after}>
      <Text>
        {part(0, from)}
        {to > from && <mark>{part(from, to)}</mark>}
        {part(to, Infinity)}
      </Text>
    </div>
  );
}
