import { FlaskConical } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { changedFiles, SEED_CODE } from '../../formats/code/changes';
import { withoutCode } from '../../problem/code/files';
import { normaliseConfig } from '../../problem/config';
import { factsOf } from '../../problem/evaluators/kinds';
import type { Config, Parameters, Problem } from '../../problem/schema';
import { seedsOf } from '../../problem/space';
import type { TriedConfig } from '../../searches/pareto/try-config';
import { Button } from '../controls/Button';
import { Form } from '../controls/Form';
import { Notice } from '../controls/Notice';
import { useTask } from '../controls/hooks/use-task';
import { VALUES } from '../drafts/schemas';
import { useDraft } from '../drafts/use-draft';
import { tryOut } from '../session/commands';
import { ConfigFields, configTyped } from './ConfigFields';
import { TriedResult } from './TriedResult';
import './try.css';

interface Props {
  /** The owner of the fields' draft. */
  readonly owner: string;
  /** The problem, or null while it has errors. */
  readonly problem: Problem | null;
  /** Adds a config to the problem's seeds. */
  readonly onKeep?: (config: Config) => void;
}

/** Measures one config outside any run, to see that the evaluator works before anything is spent on it. */
export function TryConfig({ owner, problem, onKeep }: Props): ReactNode {
  const [typed = {}, setTyped] = useDraft(owner, 'try', VALUES);
  const [triedWith, setTriedWith] = useState('');
  const { busy, result, error, start, cancel } = useTask<TriedConfig>();
  if (problem && factsOf(problem.evaluator).byHand) return null;
  const parameters = problem?.parameters ?? {};
  const config = problem ? configTyped(problem, typed) : {};
  const outdated = result !== null && triedWith !== resultKey(problem);
  const isSeed =
    problem &&
    seedsOf(problem).some(
      (seed) => JSON.stringify(normaliseConfig(parameters, seed)) === JSON.stringify(result?.config),
    );

  const submit = (): void => {
    setTriedWith(resultKey(problem));
    if (problem) start((signal) => tryOut<TriedConfig>(problem, config, signal));
  };
  return (
    <Form className="card padded stack" aria-label="Try one config" onSubmit={submit}>
      <div>
        <h2>Try one config</h2>
        <p className="faint">
          {problem ? 'See that the evaluator works before you start a run.' : 'Mend the errors first.'}
        </p>
      </div>
      {problem && <ConfigFields problem={problem} typed={typed} onChange={setTyped} foldsCode />}
      <div className="row">
        <Button icon={FlaskConical} label="Try it" disabled={!problem} busy={busy} />
        {busy && <Button variant="quiet" label="Cancel" type="button" onClick={cancel} />}
        {!busy && Object.keys(typed).length > 0 && (
          <Button
            variant="quiet"
            label="Reset the values"
            type="button"
            onClick={() => setTyped(undefined)}
          />
        )}
        {onKeep && !outdated && result?.outcome.status === 'valid' && !isSeed && (
          <button
            type="button"
            className="button quiet"
            onClick={() => onKeep(asSeed(parameters, result.config))}
          >
            Keep it as a seed
          </button>
        )}
        <span className="faint" role="status">
          {busy && 'Measuring…'}
          {outdated && 'The problem has changed since this result.'}
        </span>
      </div>
      {error && <Notice warm>{error}</Notice>}
      {result && (
        <TriedResult
          tried={result}
          objectives={problem?.objectives ?? []}
          requirements={problem?.requirements}
        />
      )}
    </Form>
  );
}

/** A seed names only the code that differs from the problem's, so that it follows later changes to the rest. */
function asSeed(parameters: Parameters, config: Config): Config {
  const changed = changedFiles(parameters, SEED_CODE, config).map(({ name, text }) => [name, text] as const);
  return { ...withoutCode(parameters, config), ...Object.fromEntries(changed) };
}

/** A key for the parts of a problem that a result depends on. */
function resultKey(problem: Problem | null): string {
  return JSON.stringify(
    problem && [problem.parameters, problem.constraints, problem.objectives, problem.evaluator],
  );
}
