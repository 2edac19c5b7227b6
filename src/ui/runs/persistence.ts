import { create } from 'zustand';

const storage = 'storage' in navigator ? navigator.storage : null;

/** Whether the browser has promised not to clear the runs when space is short. Null until it has said. */
export const usePersistence = create<boolean | null>(() => null);

function note(answer: Promise<boolean> | undefined): void {
  void (answer ?? Promise.resolve(false))
    .catch(() => false)
    .then((granted) => usePersistence.setState(granted, true));
}

/** Some browsers put the question to the person, so it is asked when there is first something to keep. */
export function askForPersistence(): void {
  note(storage?.persist());
}

note(storage?.persisted());
