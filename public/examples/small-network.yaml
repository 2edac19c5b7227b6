# An evaluation in steps: the training reports as it goes, and is stopped once it is unlikely to reach the front.
name: Small neural network
description: >-
  Train a network with one hidden layer to tell two spirals apart, with a low loss on points that it has not seen and
  few weights. The training is real, and runs in the page. A low rate learns slowly, and a high one jumps about,
  the more so with much momentum. Decay keeps the weights small.

parameters:
  width: { type: int, low: 3, high: 40, log: true, description: Units in the hidden layer }
  rate: { type: float, low: 0.0005, high: 0.5, log: true, description: Learning rate }
  momentum: { type: float, low: 0, high: 0.95, step: 0.05 }
  decay: { type: float, low: 0.000001, high: 0.03, log: true, description: Weight decay }
  spread: { type: float, low: 0.1, high: 8, log: true, description: Size of the first weights }

objectives:
  - { name: loss, goal: min, description: Cross-entropy on the held-out points }
  - { name: weights, goal: min, description: The size of the network }

steps: 30

seeds:
  - { width: 12, rate: 0.01, momentum: 0.5, decay: 0.0001, spread: 1 }

evaluator:
  language: javascript
  timeout: 60
  noisy: false
  source: |
    const STEPS = 30;
    const EPOCHS_IN_A_STEP = 2;

    // The points and the first weights are the same in every evaluation.
    let state = 1;
    const random = () => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;
    const spirals = (count) =>
      Array.from({ length: count }, (_, index) => {
        const [label, radius] = [index % 2, 0.6 + random() * 0.9];
        const angle = 6 * radius + Math.PI * label;
        return [radius * Math.cos(angle) + random() / 5, radius * Math.sin(angle) + random() / 5, label];
      });
    const [training, heldOut] = [spirals(160), spirals(100)];

    async function evaluate({ width, rate, momentum, decay, spread }, job) {
      // Each unit has a weight for x and for y, a bias, and a weight towards the output.
      const weights = Array.from({ length: 4 * width }, (_, index) => 2 * random() * (index % 4 < 3 ? spread : 0.1));
      const [speeds, hidden] = [weights.map(() => 0), []];
      const move = (index, slope) => {
        speeds[index] = momentum * speeds[index] - rate * (slope + decay * weights[index]);
        weights[index] += speeds[index];
      };
      const predict = (x, y) => {
        let sum = 0;
        for (let at = 0; at < weights.length; at += 4) {
          hidden[at] = Math.tanh(weights[at] * x + weights[at + 1] * y + weights[at + 2]);
          sum += weights[at + 3] * hidden[at];
        }
        return 1 / (1 + Math.exp(-sum));
      };
      const learn = ([x, y, label]) => {
        const error = predict(x, y) - label;
        for (let at = 0; at < weights.length; at += 4) {
          const slope = error * weights[at + 3] * (1 - hidden[at] ** 2);
          move(at, slope * x);
          move(at + 1, slope * y);
          move(at + 2, slope);
          move(at + 3, error * hidden[at]);
        }
      };

      let loss, mistakes;
      for (let step = 1; step <= STEPS; step++) {
        for (let epoch = 0; epoch < EPOCHS_IN_A_STEP; epoch++) training.forEach(learn);
        const chances = heldOut.map(([x, y, label]) => 1 - Math.abs(predict(x, y) - label));
        loss = chances.reduce((sum, chance) => sum - Math.log(Math.max(chance, 0.001)), 0) / chances.length;
        mistakes = chances.filter((chance) => chance < 0.5).length;
        await job.report(step, { loss, weights: weights.length });
      }
      return { loss, weights: weights.length, feedback: `It gets ${mistakes} of the 100 held-out points wrong.` };
    }
