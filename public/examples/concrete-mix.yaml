# A mixture: the five powders of the binder add up to 100%. One objective is a target to hit.
name: Low-carbon concrete
description: >-
  Blend the binder of a structural concrete from five powders, for strength at little carbon, while the fresh
  concrete keeps a slump of 150 mm for the pump. The lab is simulated: formulas stand in for casting and crushing cubes.
  Cement carries nearly all of the carbon. Slag sets by itself, slowly. Fly ash and calcined clay need the lime that
  cement gives off, and clay works best with about half as much limestone. Less water makes concrete stronger and
  stiffer, and plasticiser makes it flow again. The formwork comes off after two days, which takes 8 MPa.
simulated: true

parameters:
  cement: { type: float, low: 25, high: 100, step: 0.5, unit: '%', description: Portland cement }
  slag: { type: float, low: 0, high: 70, step: 0.5, unit: '%', description: Ground blast-furnace slag }
  fly_ash:
    { type: float, low: 0, high: 40, step: 0.5, unit: '%', description: Its round grains help the flow }
  clay:
    { type: float, low: 0, high: 35, step: 0.5, unit: '%', description: 'Calcined clay, which is thirsty' }
  limestone: { type: float, low: 0, high: 20, step: 0.5, unit: '%', description: Ground limestone }
  water: { type: float, low: 0.36, high: 0.56, step: 0.01, description: Ratio of water to binder }
  plasticiser: { type: float, low: 0, high: 1.5, step: 0.05, unit: '%', description: Of the binder's mass }

constraints:
  - cement + slag + fly_ash + clay + limestone === 100

objectives:
  - { name: carbon, goal: min, unit: kg/m³, description: CO₂ that is emitted for the materials }
  - { name: strength, goal: max, unit: MPa, description: Compressive strength after 28 days }
  - { name: slump, goal: target, target: 150, unit: mm, description: How far a cone of fresh concrete sinks }

# A plain mix, as many plants deliver it.
seeds:
  - { cement: 95, slag: 0, fly_ash: 0, clay: 0, limestone: 5, water: 0.5, plasticiser: 0.2 }

evaluator:
  language: javascript
  source: |
    const WATER = 170; // Litres in a cubic metre. A drier mix therefore takes more binder.

    function evaluate({ cement, slag, fly_ash, clay, limestone, water, plasticiser }) {
      // Fly ash and clay react only as far as the lime lasts.
      const limeWanted = 0.9 * fly_ash + 1.3 * clay + 0.2 * slag;
      const reacted = Math.tanh(cement / (limeWanted + 1));
      const paired = Math.min(limestone, 2 + 0.5 * clay + 0.1 * slag);
      const active = cement + 0.85 * slag * (1 - slag / 400) + reacted * (0.55 * fly_ash + 1.1 * clay) + 0.8 * paired;
      const strength = 27 * (active / 100 / water - 0.35);

      const earlyActive = cement + 0.3 * slag + 0.1 * fly_ash + 0.45 * clay + 0.3 * paired;
      const early = 14 * (earlyActive / 100 / water - 0.45) * (1 - 0.1 * plasticiser);
      if (early < 8) return { error: `It has ${early.toFixed(1)} MPa after two days, and the formwork needs 8` };

      const flow = 9 * (water - 0.49) + 1.7 * plasticiser ** 0.8 + 0.015 * fly_ash + 0.004 * slag - 0.04 * clay - 0.4;
      const slump = 260 / (1 + Math.exp(-flow));
      if (slump > 230) return { error: `The mix segregates at a slump of ${slump.toFixed(0)} mm` };

      const binder = WATER / water;
      const perKilogram = 0.86 * cement + 0.08 * slag + 0.02 * fly_ash + 0.27 * clay + 0.03 * limestone + 1.9 * plasticiser;
      return {
        carbon: 14 + (binder * perKilogram) / 100,
        strength,
        slump,
        metrics: { early_strength: early, binder_kg: binder },
        feedback:
          `The lime lasts for ${(100 * reacted).toFixed(0)}% of the fly ash and clay. ` +
          `${(limestone - paired).toFixed(1)}% of the binder is limestone that only fills.`,
      };
    }
