import { useId, type ReactNode } from 'react';
import { own } from '../../base/json';
import type { Answers, Question } from '../../formats/table/questions';
import './import.css';

interface Props {
  readonly questions: readonly Question[];
  readonly answers: Answers;
  readonly onChange: (answers: Answers) => void;
}

/** What a table leaves in doubt, each with the answer that holds for now. */
export function Questions({ questions, answers, onChange }: Props): ReactNode {
  const id = useId();
  return questions.map((question, index) => {
    const chosen = chosenFor(question, answers);
    return (
      <fieldset key={question.text} className={chosen ? 'table-question' : 'table-question open'}>
        <legend>{question.text}</legend>
        {question.choices.map(([answer, label]) => (
          <label key={answer} className="check">
            <input
              type={question.option === 'failedIf' ? 'checkbox' : 'radio'}
              name={`${id}-${index}`}
              checked={chosen?.includes(answer) ?? false}
              onChange={() => onChange(withAnswer(question, answers, answer))}
            />
            {label}
          </label>
        ))}
      </fieldset>
    );
  });
}

function chosenFor(
  question: Question,
  { readAs = {}, failedIf = {}, summaryRows }: Answers,
): readonly string[] | undefined {
  if (question.option === 'summaryRows') return [summaryRows ?? question.assumed];
  if (question.option === 'failedIf') return own(failedIf, question.column) ?? question.assumed;
  const answer = own(readAs, question.column) ?? question.assumed;
  return answer === undefined ? undefined : [answer];
}

function withAnswer(question: Question, answers: Answers, answer: string): Answers {
  if (question.option === 'summaryRows') return { summaryRows: answer === 'keep' ? 'keep' : 'skip' };
  if (question.option === 'readAs') return { readAs: { ...answers.readAs, [question.column]: answer } };
  const chosen = chosenFor(question, answers) ?? [];
  const toggled = chosen.includes(answer) ? chosen.filter((one) => one !== answer) : [...chosen, answer];
  return { failedIf: { ...answers.failedIf, [question.column]: toggled } };
}
