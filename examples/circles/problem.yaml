# From the project's folder: npm start -- serve examples/circles/problem.yaml
# A model's code runs on your machine, with your rights. docs/code.md shows how to put it in a container.
name: Circles in a square
description: >-
  Place 26 circles in the unit square so that the sum of their radii is as large as can be, and do it quickly.
  The best published sum is about 2.635. packCircles() returns a list of [x, y, radius].
  The check has no tolerance: circles may touch each other and the sides, but an overlap by a rounding error fails.
  The program is plain JavaScript on Node, without packages, and is ended after 8 seconds.
  Math.random gives the same numbers in every evaluation.
parameters:
  program: { type: code, file: pack.mjs }
objectives:
  - { name: radii, goal: max, bestKnown: 2.636, description: The sum of the radii }
  - {
      name: time,
      goal: min,
      bestKnown: 0.1,
      unit: s,
      description: The program's running time in whole tenths of a second,
    }
evaluator:
  command: [node, measure.mjs]
  # Two at once would compete for the processor, and each would look slower than it is.
  concurrency: 1
  # Programs differ in time far more than two measurements of one do, so no budget goes to repeats.
  noisy: false
  timeout: 10
