import { MessageSquareText } from 'lucide-react';
import type { Starter } from '../start/starter';
import template from './setup/template.yaml?raw';

export const PROMPT_STARTER: Starter = {
  label: 'Improve a prompt',
  Icon: MessageSquareText,
  template,
  examples: [
    {
      id: 'message-routing',
      name: 'Routing customer messages',
      summary: "Teach a prompt a bike service's house rules, from 78 model-labelled messages.",
      objectives: ['score', 'length'],
      shows: 'A prompt',
      simulated: false,
      needsModel: true,
      data: 'message-routing.csv',
    },
  ],
};
