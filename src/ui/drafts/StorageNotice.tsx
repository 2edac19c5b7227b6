import type { ReactNode } from 'react';
import { Notice } from '../controls/Notice';
import './drafts.css';
import { useUnstoredDrafts } from './store';

/** Says, above any dialog, that a reload would lose a draft. */
export function StorageNotice(): ReactNode {
  const isRefused = useUnstoredDrafts((keys) => keys.length > 0);
  return (
    <div className="storage-notice" aria-live="assertive">
      {isRefused && (
        <Notice warm>
          This browser&apos;s storage is full or blocked, so a reload would lose what you just typed or
          attached. Use it or copy it first. Deleting old problems and emptying the bin makes room.
        </Notice>
      )}
    </div>
  );
}
