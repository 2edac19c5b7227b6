# Three objectives, one of them to maximise. The front is a surface, so look at it along several axes.
name: Vector search index
description: >-
  Tune an HNSW index of 10 million embeddings for recall, latency and memory at once.
  The index is simulated: formulas stand in for building it and running queries.
  A search misses neighbours when it explores too little of the graph, when the vectors are compressed, and
  when they are cut short. Rescoring reads full vectors from disk, and wins back much of the last two losses.
  The index is rebuilt every night, which must take at most 6 hours.
simulated: true

parameters:
  m:
    type: int
    low: 8
    high: 64
    log: true
    unit: links
    description: Neighbours that each vector is linked to
  ef_construction:
    type: int
    low: 40
    high: 500
    log: true
    unit: vectors
    description: Breadth of the search that finds a new vector's neighbours
  ef_search:
    type: int
    low: 32
    high: 400
    log: true
    unit: vectors
    description: Breadth of the search for a query
  dimensions:
    type: int
    low: 256
    high: 768
    step: 64
    description: Leading dimensions that are kept, of the embedding's 768
  compression:
    type: categorical
    choices: [float16, int8, int4, binary]
    description: How each dimension is stored in memory
  oversampling:
    type: float
    low: 1
    high: 6
    step: 0.5
    unit: ×
    description: Fetch this many times the 10 results and rescore them with full vectors. 1 turns it off

# The search can't hand over more vectors than it keeps.
constraints:
  - ef_search >= 10 * oversampling

objectives:
  - {
      name: recall,
      goal: max,
      unit: '%',
      description: Share of the true 10 nearest neighbours that are found,
    }
  - { name: latency, goal: min, unit: ms, description: 95th percentile of a query's time }
  - { name: memory, goal: min, unit: GB, description: Memory for the vectors and the graph }

# Common defaults of vector databases.
seeds:
  - { m: 16, ef_construction: 64, ef_search: 40, dimensions: 768, compression: float16, oversampling: 1 }

evaluator:
  language: javascript
  source: |
    const VECTORS = 10e6;
    // `loss` is the share of neighbours that rounding hides, and `work` the relative time for a distance.
    const STORAGE = {
      float16: { bits: 16, loss: 0, work: 1 },
      int8: { bits: 8, loss: 0.025, work: 0.6 },
      int4: { bits: 4, loss: 0.09, work: 0.5 },
      binary: { bits: 1, loss: 0.24, work: 0.15 },
    };

    const percent = (share) => `${(100 * share).toFixed(1)}%`;

    function evaluate({ m, ef_construction, ef_search, dimensions, compression, oversampling }) {
      const storage = STORAGE[compression];
      const kept = dimensions / 768;
      const distanceMicroseconds = 0.45 + 1.1 * kept * storage.work;

      const buildHours = (ef_construction * m ** 0.7 * distanceMicroseconds) / 550;
      if (buildHours > 6) {
        // Returning an error fails the config, just as throwing does.
        return { error: `The build takes ${buildHours.toFixed(1)} hours, and the nightly window is 6` };
      }

      // A hasty build leaves poor links, the more so when it has many to find.
      const linkQuality = 1 - Math.exp(-ef_construction / (25 + 1.5 * m));
      const graphLoss = 1 / (1 + 0.03 * (ef_search * m ** 0.9 * linkQuality) ** 0.9);
      const rankingLoss = (storage.loss / kept ** 0.4 + 0.25 * (1 - kept) ** 1.6) / oversampling ** 0.9;

      const searchMs = (3 * ef_search ** 0.9 * m ** 0.6 * distanceMicroseconds) / 1000 + 0.6;
      const rescoreMs = oversampling > 1 ? 0.3 + 0.35 * oversampling : 0;
      const vectorBytes = (dimensions * storage.bits) / 8;
      const linkBytes = 8.5 * m + 24;

      return {
        recall: 100 * (1 - graphLoss) * (1 - rankingLoss),
        latency: searchMs + rescoreMs,
        memory: (VECTORS * (vectorBytes + linkBytes)) / 1e9,
        metrics: { build_hours: buildHours },
        feedback:
          `The graph search misses ${percent(graphLoss)} of the neighbours, and coarse vectors lose ${percent(rankingLoss)}. ` +
          `Rescoring takes ${rescoreMs.toFixed(1)} ms. Links are ${percent(linkBytes / (vectorBytes + linkBytes))} of the memory.`,
      };
    }
