# Shows noisy results and a requirement. The run finds the noise by itself, and confirms its gain over the seed.
name: Checkout service
description: >-
  Find the cheapest way to run a web service at 900 requests a second, with a p99 latency under 200 ms.
  The load test is simulated: a queueing formula gives both results, and random noise is added as a real test would add it.
  Fewer and busier replicas cost less, but requests queue as they fill up. A cache saves calls to the database.
simulated: true

parameters:
  replicas:
    type: int
    low: 2
    high: 24
    description: Copies of the service
  cpus:
    type: categorical
    choices: [1, 2, 4]
    unit: cores
    description: Processors for each replica
  workers:
    type: int
    low: 4
    high: 64
    log: true
    description: Requests that one replica handles at once
  cache:
    type: int
    low: 0
    high: 2048
    step: 128
    unit: MB
    description: Memory for cached database rows, in each replica
  collector:
    type: categorical
    choices: [throughput, low_pause]
    description: The garbage collector. Short pauses take more processor time

objectives:
  - { name: cost, goal: min, unit: $/month, description: The replicas and the calls to the database }
  - { name: p99, goal: min, unit: ms, description: The latency that 99% of the requests stay under }

# A config that misses this keeps its numbers, but is never on the front.
requirements:
  - { name: p99, max: 200 }

# What runs in production today.
seeds:
  - { replicas: 12, cpus: 2, workers: 16, cache: 128, collector: throughput }

evaluator:
  language: javascript
  source: |
    const REQUESTS_PER_MS = 0.9;

    // A factor near 1 with this standard deviation. Math.random follows from the run's random seed, so a run can be repeated.
    function noise(size) {
      const normal = Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
      return Math.exp(size * normal);
    }

    function evaluate({ replicas, cpus, workers, cache, collector }) {
      const lowPause = collector === 'low_pause';
      const hits = (0.7 * cache) / (cache + 500);

      // The time of one request, in ms. Many workers on few processors lose some of it to switching.
      const computing = 9 * (1 - 0.4 * hits) * (lowPause ? 1.12 : 1) * (1 + workers / (150 * cpus));
      const waiting = 60 * (1 - hits);
      const pause = lowPause ? 8 : 30 + cache / 25;

      const busyCpus = (REQUESTS_PER_MS * computing) / (replicas * cpus);
      const busyWorkers = (REQUESTS_PER_MS * (computing + waiting)) / (replicas * workers);
      const busy = Math.max(busyCpus, busyWorkers);
      const percent = (share) => `${Math.round(100 * share)}%`;
      const scarce = busyCpus > busyWorkers ? 'processors' : 'workers';
      if (busy > 0.9) throw new Error(`Overloaded: the load needs ${percent(busy)} of the ${scarce}`);

      const p99 = (2 * computing + 1.3 * waiting) * (1 + (1.2 * busy) / (1 - busy)) + pause;
      const cost = replicas * (12 + 22 * cpus + cache / 170) + 420 * (1 - hits);
      return {
        cost: cost * noise(0.02),
        p99: p99 * noise(0.06),
        feedback: `The ${scarce} are ${percent(busy)} busy, and the cache answers ${percent(hits)} of the queries.`,
      };
    }
