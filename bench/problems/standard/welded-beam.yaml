name: welded-beam
description: A steel bar welded to a wall carries 6,000 lb at 14 in. Make it cheap and stiff. Sizes are in inches.
source: The two-objective welded beam of Deb and Sundar, 2006.
parameters:
  weld_size: { type: float, low: 0.125, high: 5 }
  weld_length: { type: float, low: 0.1, high: 10 }
  height: { type: float, low: 0.1, high: 10 }
  width: { type: float, low: 0.125, high: 5 }
objectives:
  - { name: cost, goal: min }
  - { name: deflection, goal: min }
evaluator:
  language: javascript
  source: |-
    function evaluate({ weld_size: h, weld_length: l, height: t, width: b }) {
      const radius = Math.sqrt(0.25 * (l * l + (h + t) ** 2));
      const direct = 6000 / (Math.SQRT2 * h * l);
      const torsion = 6000 * (14 + l / 2) * radius / (Math.SQRT2 * h * l * (l * l / 12 + 0.25 * (h + t) ** 2));
      const shear = Math.sqrt(direct ** 2 + torsion ** 2 + l * direct * torsion / radius);
      const bending = 504000 / (t * t * b);
      const buckling = 64746.022 * (1 - 0.0282346 * t) * t * b ** 3;
      if (h > b) throw new Error('the weld is thicker than the bar');
      if (shear > 13600) throw new Error(`the weld shears: ${shear.toFixed(0)} psi, over 13600`);
      if (bending > 30000) throw new Error(`the bar yields: ${bending.toFixed(0)} psi, over 30000`);
      if (buckling < 6000) throw new Error(`the bar buckles at ${buckling.toFixed(0)} lb`);
      return { cost: 1.10471 * h * h * l + 0.04811 * t * b * (14 + l), deflection: 2.1952 / (t ** 3 * b) };
    }
reference:
  point: { cost: 40, deflection: 0.015 }
  hypervolume: 0.5049769895017296
