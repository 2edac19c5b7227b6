name: training
description: Unordered choices and conditional parameters, in a formula that imitates training a network.
parameters:
  optimiser: { type: categorical, choices: [sgd, adam, lion, adagrad] }
  rate: { type: float, low: 0.00001, high: 1, log: true }
  momentum: { type: float, low: 0, high: 0.99, when: { optimiser: [sgd] } }
  activation: { type: categorical, choices: [tanh, relu, gelu, elu, silu] }
  width: { type: int, low: 16, high: 1024, log: true }
  layers: { type: int, low: 1, high: 8 }
  dropout: { type: bool }
  drop: { type: float, low: 0.05, high: 0.6, step: 0.05, when: { dropout: [true] } }
objectives:
  - { name: loss, goal: min }
  - { name: time, goal: min }
evaluator:
  language: javascript
  source: |
    function evaluate({ optimiser, rate, momentum, activation, width, layers, dropout, drop }) {
      const [ideal, handicap] = { sgd: [-1.3, 0], adam: [-3, 0.02], lion: [-3.8, 0.03], adagrad: [-2, 0.06] }[optimiser];
      const miss = Math.log10(rate) - ideal + 0.05 * layers;
      if (miss > 1.3) throw new Error('the loss diverged');
      const size = width * width * layers;
      const loss = 0.04 + handicap + 0.05 * miss * miss + 1.2 / (size ** 0.2 * layers ** 0.2)
        + { tanh: 0.07, relu: 0.02, gelu: 0, elu: 0.04, silu: 0.01 }[activation]
        + (optimiser === 'sgd' ? 0.2 * (momentum - 0.85) ** 2 : 0)
        + 0.3 * ((dropout ? drop : 0) - Math.log10(size) / 20) ** 2;
      return { loss, time: (5 + size ** 0.6 / 20) * (activation === 'relu' ? 0.8 : 1) * (dropout ? 1.1 : 1) };
    }
reference:
  point: { loss: 0.499, time: 868 }
  hypervolume: 355.05
