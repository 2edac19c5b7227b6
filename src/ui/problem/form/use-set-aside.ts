import { useContext } from 'react';
import { z } from 'zod';
import type { Raw } from '../../../base/json';
import { useDraft } from '../../drafts/use-draft';
import { FormContext } from './context';

const SET_ASIDE = z.record(z.string(), z.unknown());

/** Holds what a choice in the form takes out of the problem, so that choosing as before brings it back. */
export function useSetAside(name: string): readonly [Raw, (values: Raw | undefined) => void] {
  const [values = {}, setValues] = useDraft(useContext(FormContext).id, setAsideName(name), SET_ASIDE);
  return [values, setValues];
}

export function setAsideName(name: string): string {
  return `set-aside.${name}`;
}
