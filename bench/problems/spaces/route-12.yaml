name: route-12
description: A round of twelve stops, by its length and by the mean wait of the stops.
parameters:
  stops: { type: permutation, items: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] }
objectives:
  - { name: length, goal: min }
  - { name: wait, goal: min }
evaluator:
  language: javascript
  source: |
    let seed = 9091;
    const draw = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const places = Array.from({ length: 13 }, () => [draw(), draw()]);
    function evaluate({ stops }) {
      let [length, wait, last] = [0, 0, 12];
      for (const stop of [...stops, 12]) {
        length += Math.hypot(places[stop][0] - places[last][0], places[stop][1] - places[last][1]);
        if (stop !== 12) wait += length / 12;
        last = stop;
      }
      return { length, wait };
    }
reference:
  point: { length: 5.253, wait: 2.598 }
  hypervolume: 3.69058
