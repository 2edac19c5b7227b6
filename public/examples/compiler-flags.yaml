# Shows conditional parameters (`when`), a constraint, and `materialize`.
name: Compiler flags
description: >-
  Choose Clang flags that make a C++ image codec fast without bloating its binary.
  The build and the benchmark are simulated: a formula reads the command line and estimates both.
  Inlining, unrolling and vectorising trade size for speed, until the hot code outgrows the instruction cache.
  A profile tells the compiler which code is hot, and link-time optimisation lets it inline across files.
simulated: true

parameters:
  opt_level:
    type: categorical
    choices: [Oz, Os, O2, O3]
    description: Oz and Os optimise for size, O2 and O3 for speed
  lto:
    type: categorical
    choices: [none, thin, full]
    description: Link-time optimisation
  profile:
    type: bool
    description: Profile-guided optimisation
  split_cold:
    type: bool
    description: Move rarely run code out of hot functions. Has no effect without a profile
  inline_threshold:
    type: int
    low: 25
    high: 1000
    step: 25
    log: true
    description: The largest cost of a function that is still inlined
  # A parameter with `when` exists only while its condition holds. Conditions can nest.
  unroll:
    type: bool
    description: Unroll loops
    when: { opt_level: [O2, O3] }
  unroll_count:
    type: int
    low: 2
    high: 12
    unit: copies
    description: Copies of an unrolled loop's body
    when: { unroll: [true] }
  vectorize:
    type: bool
    description: Use SIMD instructions in loops
    when: { opt_level: [Os, O2, O3] }
  vector_width:
    type: categorical
    choices: [2, 4, 8, 16]
    unit: lanes
    description: Values that one SIMD instruction works on
    when: { vectorize: [true] }

# A config that breaks a constraint is refused for free.
# This one applies only while both of its parameters exist: wider loop bodies run out of registers.
constraints:
  - unroll_count * vector_width <= 64

objectives:
  - { name: run_time, goal: min, unit: ms, description: Time to encode the benchmark's images }
  - { name: binary_size, goal: min, unit: kB, description: Size of the stripped program }

# What most release builds use.
seeds:
  - opt_level: O2
    lto: none
    profile: false
    split_cold: false
    inline_threshold: 225
    unroll: true
    unroll_count: 4
    vectorize: true
    vector_width: 4

evaluator:
  language: javascript
  source: |
    // What is really measured. Configs that give the same command line are measured once.
    function materialize(config) {
      const flags = [
        `-${config.opt_level}`,
        config.lto !== 'none' && `-flto=${config.lto}`,
        config.profile && '-fprofile-use=codec.profdata',
        config.profile && config.split_cold && '-fsplit-machine-functions',
        `-mllvm -inline-threshold=${config.inline_threshold}`,
        config.unroll ? `-mllvm -unroll-count=${config.unroll_count}` : '-fno-unroll-loops',
        config.vectorize ? `-mllvm -force-vector-width=${config.vector_width}` : '-fno-vectorize',
      ];
      return `clang++ ${flags.filter(Boolean).join(' ')} src/*.cpp -o codec`;
    }

    // How a candidate is shown to people and to the model.
    const render = (config) => materialize(config);

    // Time in ms and size in kB, before inlining and before any work on loops.
    const LEVELS = {
      Oz: { time: 1000, size: 610 },
      Os: { time: 900, size: 660 },
      O2: { time: 810, size: 750 },
      O3: { time: 760, size: 850 },
    };
    // `reach` is how much more there is to inline, and `size` what is left once dead code is gone.
    const LINKING = {
      none: { reach: 1, size: 1 },
      thin: { reach: 1.5, size: 0.95 },
      full: { reach: 1.9, size: 0.92 },
    };
    const INSTRUCTION_CACHE = 32; // kB

    // With `materialize`, its result is the first argument, and the config is the second.
    function evaluate(command) {
      const option = (name) => command.match(`${name}=(\\w+)`)?.[1];
      const level = LEVELS[command.match(/-(O\w)/)[1]];
      const linking = LINKING[option('-flto') ?? 'none'];
      const profiled = command.includes('-fprofile-use');
      const split = command.includes('-fsplit-machine-functions');
      const inlining = (option('-inline-threshold') / 225) * linking.reach;
      const copies = Number(option('-unroll-count') ?? 1);
      const lanes = Number(option('-force-vector-width') ?? 1);

      // Shares of the run time. The processor slows its clock for 16 lanes.
      const calls = 0.35 / (1 + inlining * (profiled ? 2.5 : 1.5));
      const loops = (0.2 + 0.25 / lanes ** 0.8) * (0.75 + 0.25 / copies) * (lanes === 16 ? 1.12 : 1);
      const rest = profiled ? 0.17 : 0.2;
      const hotCode = (16 + 5 * inlining + 0.3 * copies * lanes) * (split ? 0.7 : 1);
      const misses = 0.12 * Math.max(0, Math.log(hotCode / INSTRUCTION_CACHE));

      // A profile makes specialised copies of hot code, and splitting adds jumps and unwind tables.
      const growth = 0.16 * inlining ** 0.7 + 0.022 * (copies - 1) * lanes ** 0.25 + 0.035 * Math.log2(lanes);
      const extras = (profiled ? 45 : 0) + (split ? 25 : 0);

      const total = calls + loops + rest + misses;
      const share = (part) => `${Math.round((100 * part) / total)}%`;
      return {
        run_time: level.time * total,
        binary_size: Math.round(level.size * linking.size * (1 + growth) + extras),
        metrics: { hot_code_kb: Math.round(hotCode) },
        feedback: `Loops take ${share(loops)} of the time, calls ${share(calls)}, and instruction cache misses ${share(misses)}.`,
      };
    }
