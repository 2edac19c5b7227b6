import { isRecord } from '../../base/json';
import type { StoredProblem } from '../../problem/schema';
import { creationIn } from '../../run/state/fold';
import type { RunEvent } from '../../searches/events';

const ABSOLUTE = /^(\/|\\\\|[a-z]:[\\/])./i;

/**
 * A log for another machine, without the paths that Paretoscope recorded on this one. The evaluator's directory
 * becomes `.`, also where a message or a prompt quotes it, and results lose the folders of their artifacts.
 * Configs, and whatever else the user wrote in the problem, stay as they are, so that the run can go on.
 */
export function sharedLog(events: readonly RunEvent[]): RunEvent[] {
  const created = creationIn(events);
  // A revised problem may name another directory. The longest comes first, since one may lie inside another.
  const directories = events
    .flatMap((event) => ('problem' in event ? (absoluteDirectoryOf(event.problem) ?? []) : []))
    .sort((a, b) => b.length - a.length)
    .map((directory) => directory.replace(/\W/g, '\\$&'));
  if (directories.length === 0) return [...events];

  const inText = new RegExp(`(?:${directories.join('|')})(?![\\w-])`, 'g');
  const withoutPaths = (value: unknown, key: string): unknown => {
    if (typeof value === 'string') return value.replace(inText, '.');
    if (Array.isArray(value)) return value.map((item) => withoutPaths(item, ''));
    if (!isRecord(value) || key === 'config') return value;
    const kept = Object.entries(value).filter(([name]) => key !== 'outcome' || name !== 'folder');
    return Object.fromEntries(kept.map(([name, field]) => [name, withoutPaths(field, name)]));
  };
  const later = events.slice(1).map((event) => {
    const shared = withoutPaths(event, '') as RunEvent;
    return 'problem' in event ? ({ ...shared, problem: sharedProblem(event.problem) } as RunEvent) : shared;
  });
  return [{ ...created, problem: sharedProblem(created.problem) }, ...later];
}

/** The problem as a shared log holds it. */
export function sharedProblem(problem: StoredProblem): StoredProblem {
  if (absoluteDirectoryOf(problem) === null) return problem;
  return { ...problem, evaluator: { ...problem.evaluator, directory: '.' } } as StoredProblem;
}

function absoluteDirectoryOf({ evaluator }: StoredProblem): string | null {
  const directory = isRecord(evaluator) && 'directory' in evaluator ? evaluator.directory : undefined;
  return typeof directory === 'string' && ABSOLUTE.test(directory) ? directory : null;
}
