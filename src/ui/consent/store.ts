import { create } from 'zustand';

export interface ConsentQuestion {
  readonly title: string;
  readonly description: string;
  /** The address or the command that the person agrees to. */
  readonly verbatim: string;
  readonly advice?: string;
  readonly agreeLabel: string;
}

export interface ConsentRequest extends ConsentQuestion {
  readonly answer: (allowed: boolean) => void;
}

/** The first page imports this file, so the check that needs the evaluators' schemas is kept out of it. */
export const useConsent = create<ConsentRequest | null>(() => null);
