evaluators:
  tests:
    # Runs the commit's code, in a new sandbox with no network for each test.
    run: { command: [python3, run.py], sees: [text] }
    command: [python3, grade.py]
    reuse: true
    concurrency: 2

arenas:
  - name: durations
    description: A Python package whose durations.parse(text) gives the seconds in a text such as "90m", "1h30m" or "2d 4h".
    domain: external
    config:
      evaluator: tests
      cases: cases.jsonl
      practiceCases: practice.jsonl
      metrics:
        - { name: passed, direction: max, min: 0, max: 1 }
    # The files of this folder, which is read only when the arena is made.
    champion: { dir: first }
    policy:
      maxTrials: 10
