import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../base/wording';
import type { Connection } from '../../models/connection';
import type { ConnectionReport } from '../../models/test-connection';
import { spawnEngine, type Engine } from '../../worker/spawn-engine';

interface ConnectionTest {
  readonly testing: boolean;
  readonly report: ConnectionReport | null;
  readonly test: (connection: Connection) => void;
  /** Drops a test in flight and what the last one said. The models stay if the address did. */
  readonly reset: (keep: { models: boolean }) => void;
}

/** Tests from a worker, as a run would call. Ending the worker cancels the test. */
export function useConnectionTest(): ConnectionTest {
  const engine = useRef<Engine | null>(null);
  const [testing, setTesting] = useState(false);
  const [report, setReport] = useState<ConnectionReport | null>(null);
  useEffect(() => () => engine.current?.terminate(), []);

  const reset: ConnectionTest['reset'] = ({ models }) => {
    engine.current?.terminate();
    setTesting(false);
    setReport((old) => (models && old ? { models: old.models, outcome: null } : null));
  };
  const test = (connection: Connection): void => {
    reset({ models: true });
    setTesting(true);
    const { api, broken } = (engine.current = spawnEngine());
    void Promise.race([api.testConnection(connection), broken])
      .catch((error: unknown): ConnectionReport => ({
        models: [],
        outcome: { ok: false, message: messageOf(error) },
      }))
      .then((result) => {
        setReport(result);
        setTesting(false);
      });
  };
  return { testing, report, test, reset };
}
