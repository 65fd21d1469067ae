# Copy this to .github/workflows. Put in the address of your copy of Heldout, and your own evaluation.
name: Heldout

on: pull_request

permissions:
  contents: read
  pull-requests: write

# A slow run must not overwrite the comment of a later one.
concurrency:
  group: heldout-${{ github.ref }}
  cancel-in-progress: true

jobs:
  compare:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.base_ref }}
          path: base
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: ./evaluate > new.jsonl
      - run: ./evaluate > ../base.jsonl
        working-directory: base
      - uses: YOUR-ORG/heldout@COMMIT
        with:
          base: base.jsonl
          new: new.jsonl
          options: |
            --no-worse 0.02

  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: YOUR-ORG/heldout@COMMIT
        with:
          arena: support
          url: ${{ vars.HELDOUT_URL }}
          token: ${{ secrets.HELDOUT_TOKEN }}
          options: |
            --file prompt.txt
