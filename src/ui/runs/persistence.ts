import { create } from 'zustand';

const storage = 'storage' in navigator ? navigator.storage : null;

/** Whether the browser has promised not to clear the runs when space is short. Null until it has said. */
export const usePersistence = create<boolean | null>(() => null);

function keepAnswer(answer: Promise<boolean> | undefined): void {
  void (answer ?? Promise.resolve(false))
    .catch(() => false)
    .then((granted) => usePersistence.setState(granted, true));
}

/** Some browsers ask the person for permission, so this is called only once there is a run to keep. */
export function askForPersistence(): void {
  keepAnswer(storage?.persist());
}

keepAnswer(storage?.persisted());
