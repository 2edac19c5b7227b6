# The candidate is a program, which a model improves by edits. You can also edit one yourself.
name: Bin-packing heuristic
description: >-
  Pack items into as few bins as you can, while asking few questions about them. The program can't see the sizes.
  It learns about them only by calling fits() and larger(), and each call counts as one operation. All else is free.
  Each program really packs the same 6 lists of 80 items. Their sizes are spread evenly from 10% to 70% of a bin,
  in random order. No lists are held back. The program is plain JavaScript, and has 5 seconds in a slow interpreter.

parameters:
  program:
    type: code
    file: pack.js
    source: |
      // Gives a list of bins, each a list of items. Items are 0 to count - 1.
      // fits(list) says whether a list of items fits into one bin.
      // larger(list, other) says whether a list takes more room than another.
      function pack(count, { fits, larger }) {
        // EVOLVE-BLOCK-START
        // First fit: each item goes into the first bin that has room for it.
        const bins = [];
        for (let item = 0; item < count; item++) {
          const bin = bins.find((items) => fits([...items, item]));
          if (bin) bin.push(item);
          else bins.push([item]);
        }
        return bins;
        // EVOLVE-BLOCK-END
      }

objectives:
  - { name: waste, goal: min, unit: '%', description: The share of the bins' room that stays empty }
  # An honest program can ask no questions at all, so no leap in operations is flagged as too good.
  - { name: operations, goal: min, bestKnown: 0, unit: per item, description: Calls of fits and larger }

evaluator:
  language: javascript
  timeout: 5
  source: |
    const CAPACITY = 1000;
    const LISTS = 6;
    const COUNT = 80;

    // The same lists for every candidate, from a generator with a fixed start.
    function makeLists() {
      let state = 20240229;
      const size = () => 100 + ((state = (state * 48271) % 2147483647) % 601);
      return Array.from({ length: LISTS }, () => Array.from({ length: COUNT }, size));
    }

    function roomFor(items, sizes) {
      if (!Array.isArray(items)) throw new Error(`expected a list of items, not ${JSON.stringify(items)}`);
      let room = 0;
      for (let index = 0; index < items.length; index++) {
        const item = items[index];
        if (!Number.isInteger(item) || item < 0 || item >= COUNT) throw new Error(`there is no item ${item}`);
        room += sizes[item];
      }
      return room;
    }

    // The room that each bin uses. Throws unless every item is in one bin, and no bin is too full.
    function check(result, sizes) {
      const bins = JSON.parse(JSON.stringify(result ?? null));
      if (!Array.isArray(bins)) throw new Error('pack() must return a list of bins');
      const loads = bins.map((bin) => roomFor(bin, sizes));
      const full = loads.findIndex((load) => load > CAPACITY);
      if (full >= 0) throw new Error(`bin ${full} is ${(100 * loads[full]) / CAPACITY}% full`);
      const times = sizes.map(() => 0);
      for (const item of bins.flat()) times[item]++;
      const wrong = times.findIndex((count) => count !== 1);
      if (wrong >= 0) throw new Error(`item ${wrong} is packed ${times[wrong]} times, and must be packed once`);
      return loads;
    }

    function evaluate() {
      // This is the candidate's version. It has globals of its own, and is never given the sizes or the counts.
      const { pack } = require('./pack.js');
      const calls = { fits: 0, larger: 0 };
      const loads = makeLists().flatMap((sizes) => {
        const fits = (items) => (calls.fits++, roomFor(items, sizes) <= CAPACITY);
        const larger = (items, others) => (calls.larger++, roomFor(items, sizes) > roomFor(others, sizes));
        return check(pack(COUNT, { fits, larger }), sizes);
      });
      const used = loads.reduce((sum, load) => sum + load) / CAPACITY;
      const loose = loads.filter((load) => load < 0.8 * CAPACITY).length;
      return {
        waste: 100 * (1 - used / loads.length),
        operations: (calls.fits + calls.larger) / (LISTS * COUNT),
        metrics: { bins: loads.length },
        feedback:
          `${loads.length} bins hold what would fill ${used.toFixed(1)}, and ${loose} of them are under 80% full. ` +
          `There were ${calls.fits} calls of fits and ${calls.larger} of larger.`,
      };
    }
