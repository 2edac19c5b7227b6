import type { Answer, ProviderRequest } from './provider-server';

/** Each row names a thing, and its answer is the thing's team. */
export function teamRows(count: number, things = 8) {
  return Array.from({ length: count }, (_, index) => ({
    id: `r${index + 1}`,
    text: `Ticket ${index + 1} is about the gadget thing${index % things} again`,
    team: `team${index % things}`,
  }));
}

export const TEAMS = {
  kind: 'prompt',
  name: 'teams',
  components: { system: 'Name the team.' },
  steps: [{ system: '{{system}}', user: '{{text}}' }],
  dataset: { rows: teamRows(60, 12), id: 'id', split: { train: 24, validation: 16, test: 20 } },
  metric: { type: 'exact', expected: 'team' },
};

export const isReflection = ({ prompt }: Pick<ProviderRequest, 'prompt'>) =>
  /^## (The current text|Text A)\n/m.test(prompt);

export const blocksIn = (prompt: string) =>
  Array.from(prompt.matchAll(/^(`{3,})\n([^]*?)\n\1$/gm), ([, , text]) => text);

/** The task model knows the teams that its prompt names, and a reflection adds those that were missed. */
export function scriptedPrompts(request: Pick<ProviderRequest, 'system' | 'prompt'>): Answer {
  const { system, prompt } = request;
  if (!isReflection(request)) {
    const number = /thing(\d+)/.exec(prompt)?.[1];
    return system.includes(`thing${number} `) ? `Team${number}.` : 'no idea';
  }
  const missed = Array.from(
    prompt.matchAll(/Wrong: the answer is "team(\d+)"/g),
    ([, number]) => `Send thing${number} to team${number}.`,
  );
  const lines = new Set([...blocksIn(prompt).flatMap((text) => text.split('\n')), ...missed]);
  return `The text lacks ${missed.length} rules.\n\`\`\`text\n${[...lines].join('\n')}\n\`\`\``;
}
