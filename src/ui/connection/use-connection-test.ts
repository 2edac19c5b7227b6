import { useState } from 'react';
import type { Connection } from '../../models/connection';
import type { ConnectionReport } from '../../models/test-connection';
import { inWorker } from '../../worker/spawn-engine';
import { useTask } from '../controls/hooks/use-task';

interface ConnectionTest {
  readonly testing: boolean;
  readonly report: ConnectionReport | null;
  readonly test: (connection: Connection) => void;
  /** Cancels a running test and forgets the last outcome. The list of models may be kept. */
  readonly reset: (keep: { models: boolean }) => void;
}

/** Tests a connection from a worker, because that is where a run makes its calls. */
export function useConnectionTest(): ConnectionTest {
  const { busy, error, start, cancel } = useTask();
  const [report, setReport] = useState<ConnectionReport | null>(null);
  const reset: ConnectionTest['reset'] = ({ models }) => {
    cancel();
    setReport((old) => (models && old ? { models: old.models, outcome: null } : null));
  };
  const test = (connection: Connection): void => {
    reset({ models: true });
    start((signal) => inWorker((api) => api.testConnection(connection), signal).then(setReport));
  };
  const failure = error === null ? null : { models: [], outcome: { ok: false as const, message: error } };
  return { testing: busy, report: failure ?? report, test, reset };
}
