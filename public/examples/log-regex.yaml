# The candidate is a text, so only a model or a person can propose one.
# To use it on your own logs, replace the two lists of lines.
name: Alert rule for logs
description: >-
  Write a short regular expression that matches the log lines worth waking someone for, and no others.
  It is a JavaScript pattern without slashes or flags, is case-sensitive, and may match anywhere in a line.
  A line reads "LEVEL service: message". Crashes, lost data, full disks, expired certificates and server errors
  should match. Mistakes by clients, retries that will be made, and anything from staging should not.
  Each pattern is really run on 48 sample lines, which a language model wrote and labelled.
  No lines are held back, so a pattern may fit them better than it fits other logs.

parameters:
  pattern:
    type: text
    maxLength: 120
    description: The source of the regular expression

objectives:
  - { name: mistakes, goal: min, unit: lines, description: Incidents that are missed plus false alarms }
  - { name: length, goal: min, unit: characters, description: Length of the pattern }

# Shows the model the shape of a config. It is not measured.
example: { pattern: 'timed? ?out|status=4\d\d' }

# The rule that most teams start with.
seeds:
  - { pattern: 'ERROR|FATAL' }

evaluator:
  language: javascript
  # A pattern that backtracks without end fails after this many seconds, and the run goes on.
  timeout: 2
  source: |
    const INCIDENTS = [
      'FATAL db: could not write to the log: No space left on device',
      'FATAL db: checksum mismatch in block 88121, table is corrupt',
      'FATAL auth: cannot load the signing key, shutting down',
      'FATAL queue: lost quorum, 1 of 3 brokers reachable',
      'ERROR api: POST /checkout status=500 in 212ms',
      'ERROR api: GET /cart status=503 in 4ms',
      'ERROR api: panic: nil pointer dereference in OrderHandler',
      'ERROR payments: charge failed after 5 attempts, giving up',
      'ERROR mail: delivery failed after 8 attempts, giving up',
      'ERROR search: java.lang.OutOfMemoryError: Java heap space',
      'ERROR db: too many connections, refusing new clients',
      'ERROR proxy: certificate for shop.example.com has expired',
      'ERROR backup: nightly snapshot is corrupt',
      'ERROR queue: dropped 1840 messages from orders',
      'WARN proxy: GET /products status=502 in 31ms',
      'WARN proxy: POST /login status=504 in 30000ms',
      'WARN proxy: GET /orders status=503 in 2ms',
      'WARN node: disk /var/lib/db is 98% full',
      'WARN node: disk /data is 96% full',
      'WARN kubelet: container payments was OOMKilled',
      'WARN kubelet: pod api-7d9f is in CrashLoopBackOff',
      'INFO kernel: worker[4410] segfault at 0, core dumped',
    ];
    const NOISE = [
      'FATAL staging-db: terminating connection on administrator command',
      'ERROR staging-api: POST /checkout status=500 in 95ms',
      'ERROR staging-search: index is corrupt, rebuilding',
      'ERROR api: GET /favicon.ico status=404 in 1ms',
      'ERROR api: POST /login status=401 in 48ms',
      'ERROR api: PUT /profile status=422 in 9ms',
      'ERROR api: client closed the connection early',
      'ERROR payments: gateway timed out, will retry in 2s',
      'ERROR mail: mailbox is busy, will retry in 60s',
      'ERROR db: deadlock detected, will retry in 1s',
      'ERROR payments: card declined for client 5031',
      'WARN node: disk /var/log is 71% full',
      'WARN proxy: certificate for shop.example.com expires in 28 days',
      'WARN proxy: GET /search status=429 in 1ms',
      'WARN db: slow query took 1503ms',
      'WARN auth: session has expired for user 2291',
      'WARN api: the header X-Token is deprecated',
      'INFO api: GET /products status=200 in 502ms',
      'INFO api: GET /docs/ERROR_CODES status=200 in 12ms',
      'INFO backup: snapshot verified, 0 corrupt blocks',
      'INFO queue: dropped 0 messages from orders',
      'INFO deploy: api 4.12.0 is live on 6 of 6 pods',
      'INFO auth: signing key rotated',
      'INFO search: cache hit rate is 97%',
      'DEBUG api: installed the panic handler',
      'DEBUG db: 41 of 500 connections in use',
    ];

    // Runs before a candidate is measured, and costs no budget. Return nothing, or what to change.
    function validate({ pattern }) {
      if (/^\/.*\/[a-z]*$/.test(pattern)) return 'Give the pattern without slashes around it, and without flags';
      try {
        if (new RegExp(pattern).test('')) return 'The pattern matches an empty line: make it require some text';
      } catch (error) {
        return `The pattern is not a valid JavaScript regular expression: ${error.message}`;
      }
    }

    const render = ({ pattern }) => `/${pattern}/`;

    function report(title, lines) {
      const shown = lines.slice(0, 6).map((line) => `\n  ${line}`);
      return `${title}: ${lines.length}${lines.length > shown.length ? ', among them' : ''}${shown.join('')}`;
    }

    function evaluate({ pattern }) {
      const rule = new RegExp(pattern);
      const missed = INCIDENTS.filter((line) => !rule.test(line));
      const falseAlarms = NOISE.filter((line) => rule.test(line));
      return {
        mistakes: missed.length + falseAlarms.length,
        length: pattern.length,
        metrics: { missed: missed.length, false_alarms: falseAlarms.length },
        // The lines themselves tell the model far more than the count does.
        feedback: `${report('Missed incidents', missed)}\n${report('False alarms', falseAlarms)}`,
      };
    }
