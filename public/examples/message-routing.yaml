# The 78 messages are model-written and model-labelled, and the company does not exist. Its teams have house rules
# that the seed does not state, and that a reflection can work out from the mistakes.
kind: prompt
name: Routing customer messages
description: >-
  A city bike service routes each customer's message to one of its teams. The output must be the team's name alone.
components:
  system: 'Route the message to one team: workshop, streets, billing, accounts, safety or partners.'
steps:
  - { system: '{{system}}', user: '{{message}}' }
dataset:
  file: message-routing.csv
  id: id
  split: { train: 30, validation: 24, test: 24 }
metric: { type: exact, expected: team }
