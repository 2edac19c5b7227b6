import { quote, shorten } from '../../../../base/wording';

/** What a metric makes of one output. The reflection model reads the feedback. */
export interface Grade {
  readonly score: number;
  readonly feedback: string;
}

/** A text in feedback. It is longer than one in a message, since the model must learn from it. */
export function cited(text: string): string {
  return text.length <= 50 ? quote(text) : `"${shorten(text, 4000)}"`;
}
