name: order-7
description: Seven jobs on one machine, with due dates and a changeover time between each two.
parameters:
  jobs: { type: permutation, items: [0, 1, 2, 3, 4, 5, 6] }
objectives:
  - { name: lateness, goal: min }
  - { name: changeovers, goal: min }
evaluator:
  language: javascript
  source: |
    let seed = 7717;
    const draw = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const all = Array.from({ length: 7 }, () => ({ time: 2 + 8 * draw(), due: 40 * draw(), weight: 1 + 4 * draw(), after: Array.from({ length: 7 }, () => 6 * draw()) }));
    function evaluate({ jobs }) {
      let [clock, lateness, changeovers] = [0, 0, 0];
      jobs.forEach((index, place) => {
        const { time, due, weight, after } = all[index];
        const changeover = place > 0 ? after[jobs[place - 1]] : 0;
        changeovers += changeover;
        clock += changeover + time;
        lateness += weight * Math.max(0, clock - due);
      });
      return { lateness, changeovers };
    }
reference:
  point: { lateness: 259.1, changeovers: 19 }
  hypervolume: 2145.46
