evaluators:
  labeller:
    # Loads the submitted model, in a new sandbox with no network for each case.
    run: { command: [python3, run.py], sees: [pixels], env: { OMP_NUM_THREADS: '1' } }
    command: [python3, grade.py]
    reuse: true
    concurrency: 2

arenas:
  - name: fashion
    description: >-
      Label a picture of clothing. model.pkl is a pickled scikit-learn classifier, which takes 784 pixels from 0 to 255
      and gives a label from 0 to 9.
    domain: external
    config:
      evaluator: labeller
      cases: cases.jsonl
      practiceCases: practice.jsonl
      metrics:
        - { name: correct, direction: max, min: 0, max: 1 }
    # The files of this folder, which is read only when the arena is made.
    champion: { dir: first }
    policy:
      maxTrials: 10
