# Nothing is imitated here: the evaluator designs each filter and computes its frequency response.
name: Audio filter in hardware
description: >-
  Design a low-pass filter that blocks as much noise as it can with as few adders as it can.
  It is a windowed-sinc FIR filter on a chip that turns 48 kHz audio into 16 kHz for speech recognition.
  Everything up to 4 kHz must pass within 1 dB, and everything from 8 kHz up should be blocked.
  The chip has no multipliers, so each non-zero signed binary digit of a coefficient costs an adder.
  A smoother window blocks more but needs more taps, and coarse coefficients put a ceiling on any design.

parameters:
  taps:
    type: int
    low: 17
    high: 95
    step: 2
    description: Length of the filter
  cutoff:
    type: int
    low: 4500
    high: 7000
    step: 50
    unit: Hz
    description: Where the filter passes half of the amplitude
  window:
    type: categorical
    choices: [hamming, blackman, kaiser]
    description: The taper that is applied to the coefficients
  beta:
    type: float
    low: 1
    high: 11
    step: 0.1
    description: Smoothness of the Kaiser window
    when: { window: [kaiser] }
  bits:
    type: int
    low: 6
    high: 18
    unit: bits
    description: Precision of the coefficients, with their sign

objectives:
  - {
      name: attenuation,
      goal: max,
      unit: dB,
      description: How far the loudest leak from 8 kHz up is turned down,
    }
  - { name: area, goal: min, unit: adders, description: Adders that the filter needs on the chip }

# The textbook choice: a Hamming window, 16 bits, and the cutoff half-way between the two bands.
seeds:
  - { taps: 63, cutoff: 6000, window: hamming, bits: 16 }

evaluator:
  language: javascript
  source: |
    const RATE = 48000;

    // Each window takes a position from 0 (the centre tap) to 1 (the outermost).
    const WINDOWS = {
      hamming: (x) => 0.54 + 0.46 * Math.cos(Math.PI * x),
      blackman: (x) => 0.42 + 0.5 * Math.cos(Math.PI * x) + 0.08 * Math.cos(2 * Math.PI * x),
      kaiser: (x, beta) => bessel(beta * Math.sqrt(1 - x * x)) / bessel(beta),
    };

    // The modified Bessel function of order 0, from its series.
    function bessel(x) {
      let sum = 1;
      for (let k = 1, term = 1; term > 1e-12; k++) sum += term *= (x / (2 * k)) ** 2;
      return sum;
    }

    // The filter is symmetric, so this gives the centre tap and one side, as whole numbers.
    function design({ taps, cutoff, window, beta, bits }) {
      const side = (taps - 1) / 2;
      return Array.from({ length: side + 1 }, (_, n) => {
        const angle = (2 * Math.PI * cutoff * n) / RATE;
        const sinc = n === 0 ? 1 : Math.sin(angle) / angle;
        return Math.round(sinc * WINDOWS[window](n / side, beta) * (2 ** (bits - 1) - 1));
      });
    }

    function gain(coefficients, hertz) {
      const angle = (2 * Math.PI * hertz) / RATE;
      let sum = coefficients[0];
      for (let n = 1; n < coefficients.length; n++) sum += 2 * coefficients[n] * Math.cos(angle * n);
      return Math.abs(sum);
    }

    // The level in dB against that at 0 Hz, in steps of 50 Hz.
    function response(coefficients, from, to) {
      const reference = gain(coefficients, 0);
      const points = [];
      for (let hertz = from; hertz <= to; hertz += 50) {
        points.push({ hertz, level: 20 * Math.log10(gain(coefficients, hertz) / reference) });
      }
      return points;
    }

    // 7 is 8 - 1, so it has two signed digits.
    function signedDigits(value) {
      let count = 0;
      for (let rest = Math.abs(value); rest > 0; rest >>= 1) {
        if (rest % 2 === 0) continue;
        rest += rest % 4 === 3 ? 1 : -1;
        count++;
      }
      return count;
    }

    const worst = (points, badness) => points.reduce((a, b) => (badness(b) > badness(a) ? b : a));

    function evaluate(config) {
      const coefficients = design(config);

      const ripple = worst(response(coefficients, 0, 4000), ({ level }) => Math.abs(level));
      if (Math.abs(ripple.level) > 1) {
        throw new Error(`Speech is distorted: the level at ${ripple.hertz} Hz is off by ${Math.abs(ripple.level).toFixed(2)} dB, and 1 dB is allowed`);
      }

      const leak = worst(response(coefficients, 8000, RATE / 2), ({ level }) => level);
      const exactLeak = worst(response(design({ ...config, bits: 32 }), 8000, RATE / 2), ({ level }) => level);

      // One adder for each digit, and one for each mirrored pair of taps. The first term needs none.
      const used = coefficients.filter((value) => value !== 0);
      const digits = used.reduce((sum, value) => sum + signedDigits(value), 0);
      return {
        attenuation: -leak.level,
        area: digits - 1 + (used.length - 1),
        metrics: { ripple_db: Math.abs(ripple.level) },
        feedback: `The loudest leak is at ${leak.hertz} Hz. With exact coefficients the attenuation would be ${(-exactLeak.level).toFixed(1)} dB.`,
      };
    }
