kind: prompt
name: My prompt
description: ''
components:
  system: Answer the question.
steps:
  - { system: '{{system}}', user: '{{input}}' }
dataset: {}
metric: { type: exact, expected: expected }
