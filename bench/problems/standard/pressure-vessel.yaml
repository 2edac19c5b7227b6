name: pressure-vessel
description: A cylinder with round ends holds gas under pressure. Make it cheap and roomy. Plates come in sixteenths of an inch; other sizes are in inches.
source: The pressure vessel of Kannan and Kramer, 1994, with its volume as a second objective.
parameters:
  shell: { type: int, low: 1, high: 99 }
  head: { type: int, low: 1, high: 99 }
  radius: { type: float, low: 10, high: 200 }
  length: { type: float, low: 10, high: 240 }
objectives:
  - { name: cost, goal: min }
  - { name: volume, goal: max }
evaluator:
  language: javascript
  source: |-
    function evaluate({ shell, head, radius: r, length: l }) {
      const s = shell / 16, h = head / 16;
      if (s < 0.0193 * r) throw new Error('the shell is too thin for this radius');
      if (h < 0.00954 * r) throw new Error('the heads are too thin for this radius');
      return {
        cost: 0.6224 * s * r * l + 1.7781 * h * r * r + 3.1661 * s * s * l + 19.84 * s * s * r,
        volume: Math.PI * r * r * l + 4 / 3 * Math.PI * r ** 3,
      };
    }
reference:
  point: { cost: 366240, volume: -6358900 }
  hypervolume: 15427045035603.486
