# About half of all configs fail here, for reasons that the messages explain.
# To tune a real server, keep the parameters and objectives and replace the evaluator.
name: LLM inference server
description: >-
  Serve a 32-billion-parameter language model quickly and cheaply, without running out of GPU memory.
  The server is simulated: a formula for memory, bandwidth and arithmetic stands in for a load test.
  It is always fully loaded, with requests of 1,000 prompt tokens and 250 output tokens.
  The weights and the KV cache share the memory that the server claims, and activations must fit in the rest.
  Larger batches spread the price of the GPUs over more tokens, but make every request slower.
simulated: true

parameters:
  gpu:
    type: categorical
    choices: [L40S, A100, H100]
    description: L40S has 48 GB for $0.90 an hour, A100 80 GB for $1.50, and H100 80 GB for $3.90
  tensor_parallel:
    type: categorical
    choices: [1, 2, 4]
    unit: GPUs
    description: How many GPUs the model is split over
  quantization:
    type: categorical
    choices: [bf16, fp8, int4]
    description: Format of the weights, which take 64, 33 or 19 GB
  max_num_seqs:
    type: int
    low: 16
    high: 160
    log: true
    unit: requests
    description: Requests that are decoded together in one batch
  max_batched_tokens:
    type: int
    low: 256
    high: 8192
    step: 256
    log: true
    unit: tokens
    description: Prompt tokens that are processed in one step
  memory_utilization:
    type: float
    low: 0.7
    high: 0.98
    step: 0.01
    description: Share of each GPU's memory that is claimed for the weights and the KV cache
  speculative_tokens:
    type: int
    low: 0
    high: 6
    unit: tokens
    description: Tokens that a small draft model guesses ahead. 0 turns it off

objectives:
  - { name: latency, goal: min, unit: s, description: Time to finish one request }
  - { name: cost, goal: min, unit: $/M tokens, description: GPU rent for a million output tokens }

# Seeds are measured first, and the result says whether the run beat them.
seeds:
  - gpu: A100
    tensor_parallel: 2
    quantization: bf16
    max_num_seqs: 64
    max_batched_tokens: 2048
    memory_utilization: 0.9
    speculative_tokens: 0

evaluator:
  language: javascript
  source: |
    // Memory in GB, bandwidth in GB/s, arithmetic in TFLOPS, price in dollars an hour.
    // `sync` is the seconds that a step loses each time the number of GPUs doubles.
    const GPUS = {
      L40S: { memory: 48, bandwidth: 860, tflops: 300, sync: 0.003, price: 0.9, fp8: true },
      A100: { memory: 80, bandwidth: 1900, tflops: 310, sync: 0.002, price: 1.5, fp8: false },
      H100: { memory: 80, bandwidth: 3200, tflops: 600, sync: 0.0015, price: 3.9, fp8: true },
    };
    // int4 is the least to read, but has to be unpacked before every multiplication.
    const FORMATS = {
      bf16: { gigabytes: 64, work: 1 },
      fp8: { gigabytes: 33, work: 0.75 },
      int4: { gigabytes: 19, work: 1 },
    };
    const PROMPT = 1000;
    const OUTPUT = 250;
    const CACHE_PER_REQUEST = 0.5; // GB, with room for the longest requests
    const ACCEPTANCE = 0.65; // the chance that a guessed token is right

    const gb = (value) => `${value.toFixed(1)} GB`;

    function evaluate(config) {
      const gpu = GPUS[config.gpu];
      const format = FORMATS[config.quantization];
      const gpus = config.tensor_parallel;
      const guesses = config.speculative_tokens;

      // Does the server start? To fail a config, throw a message that says why.
      if (config.quantization === 'fp8' && !gpu.fp8) {
        throw new Error('Unsupported combination: fp8 needs compute capability 8.9, and this GPU has 8.0');
      }
      const claimed = gpu.memory * config.memory_utilization;
      const weights = (format.gigabytes + (guesses > 0 ? 3 : 0)) / gpus;
      if (weights >= claimed) {
        throw new Error(`Model does not fit: the weights take ${gb(weights)} per GPU, of ${gb(claimed)} claimed`);
      }
      const unclaimed = gpu.memory - claimed;
      const activations = 2.5 + config.max_batched_tokens / 1000 + config.max_num_seqs * (1 + guesses) * 0.008;
      if (activations > unclaimed) {
        throw new Error(`CUDA out of memory: activations need ${gb(activations)}, with ${gb(unclaimed)} unclaimed`);
      }
      const room = Math.floor(((claimed - weights) * gpus) / CACHE_PER_REQUEST);
      if (room < 0.85 * config.max_num_seqs) {
        throw new Error(`KV cache too small: it holds ${room} requests, and max_num_seqs is ${config.max_num_seqs}`);
      }

      // One decoding step reads the weights and the cache, and does arithmetic for every token in the batch.
      const batch = Math.min(room, config.max_num_seqs);
      const sync = gpu.sync * Math.log2(gpus);
      const perToken = (0.064 * format.work) / (gpu.tflops * gpus ** 0.9);
      const reading = (format.gigabytes + batch * 0.2) / (gpu.bandwidth * gpus);
      const arithmetic = batch * (1 + guesses) * perToken;
      const step = Math.hypot(reading, arithmetic) + sync + 0.002 + guesses * 0.0015;
      const tokensPerStep = (1 - ACCEPTANCE ** (guesses + 1)) / (1 - ACCEPTANCE);
      const decoding = (OUTPUT / tokensPerStep) * step;

      // Small chunks of prompt waste steps, and large ones make the other requests wait.
      // Requests that the cache has no room for are evicted, and their prompts are read again.
      const evicted = 1 - batch / config.max_num_seqs;
      const chunks = PROMPT / config.max_batched_tokens;
      const prefill = batch * (1 + evicted) * (0.25 * PROMPT * perToken + chunks * (sync + 0.002));
      const waiting = 1.5 * config.max_batched_tokens * perToken;

      const throughput = (batch * OUTPUT) / (decoding + prefill);
      const limit = reading > arithmetic ? 'memory bandwidth' : 'arithmetic';
      const cache = evicted > 0 ? `is full, and ${Math.ceil(100 * evicted)}% of requests are evicted` : `has room for ${room} requests`;
      return {
        latency: (decoding + prefill) / (1 - evicted) + waiting,
        cost: (gpu.price * gpus * 1e6) / (throughput * 3600),
        // Metrics are shown but not optimised. The model reads the feedback.
        metrics: { tokens_per_second: Math.round(throughput) },
        feedback: `Decoding is limited by ${limit}. The KV cache ${cache}. ${gb(unclaimed - activations)} per GPU is never used.`,
      };
    }
