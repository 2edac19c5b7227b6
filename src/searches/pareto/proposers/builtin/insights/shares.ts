import { counted } from '../../../../../base/wording';

/** "all 9 failures", "7 of the 9 failures", "none of the 9 failures". */
export function shareOf(part: number, whole: number, noun: string): string {
  if (whole === 1) return `${part === 1 ? 'the' : 'not the'} one ${noun}`;
  if (part === whole) return `all ${counted(whole, noun)}`;
  return `${part === 0 ? 'none' : part.toLocaleString('en-US')} of the ${counted(whole, noun)}`;
}
