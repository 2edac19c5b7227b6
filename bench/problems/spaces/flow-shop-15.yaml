name: flow-shop-15
description: Fifteen jobs that pass four machines in the same order.
parameters:
  jobs: { type: permutation, items: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14] }
objectives:
  - { name: makespan, goal: min }
  - { name: flow, goal: min }
evaluator:
  language: javascript
  source: |
    let seed = 3313;
    const draw = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const times = Array.from({ length: 15 }, () => Array.from({ length: 4 }, () => 1 + Math.floor(99 * draw())));
    function evaluate({ jobs }) {
      const free = [0, 0, 0, 0];
      let flow = 0;
      for (const job of jobs) {
        free.forEach((_, machine) => (free[machine] = Math.max(free[machine], free[machine - 1] ?? 0) + times[job][machine]));
        flow += free[3] / 15;
      }
      return { makespan: free[3], flow };
    }
reference:
  point: { makespan: 1096, flow: 669.3 }
  hypervolume: 26845.3
