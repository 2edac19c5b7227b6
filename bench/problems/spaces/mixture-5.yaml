name: mixture-5
description: A composite whose parts add up to 1. Its strength is a Scheffé polynomial, with a best ratio of hardener to resin.
parameters:
  resin: { type: float, low: 0, high: 1 }
  hardener: { type: float, low: 0, high: 1 }
  filler: { type: float, low: 0, high: 1 }
  fibre: { type: float, low: 0, high: 1 }
  solvent: { type: float, low: 0, high: 1 }
constraints:
  - resin + hardener + filler + fibre + solvent === 1
objectives:
  - { name: strength, goal: max }
  - { name: cost, goal: min }
evaluator:
  language: javascript
  source: |
    function evaluate({ resin, hardener, filler, fibre, solvent }) {
      const cure = Math.exp(-3 * ((hardener - 0.4 * resin) / (hardener + resin + 0.05)) ** 2);
      const blend = 45 * resin + 25 * hardener + 12 * filler + 20 * fibre + 260 * resin * fibre + 70 * resin * filler - 90 * filler * fibre;
      const wetting = 1 - 0.8 * (filler + fibre) ** 2 * Math.exp(-12 * solvent);
      return { strength: blend * cure * wetting, cost: 6 * resin + 9 * hardener + 0.6 * filler + 14 * fibre + 2 * solvent };
    }
reference:
  point: { strength: -4.4, cost: 9.882 }
  hypervolume: 443.042
