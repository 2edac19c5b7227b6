import { create } from 'zustand';

export interface ConsentRequest {
  readonly url: string;
  readonly answer: (allowed: boolean) => void;
}

/** The first page imports this file, so the check that needs the evaluators' schemas is kept out of it. */
export const useConsent = create<ConsentRequest | null>(() => null);
