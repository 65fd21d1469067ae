# Copy to .github/workflows/. It needs the variables HELDOUT_URL and HELDOUT_PACKAGE (the URL of your tarball from
# "npm pack"), and a proposer's token as the secret HELDOUT_TOKEN.
name: Promote the prompt

# Not on every push to a pull request: each run spends a trial.
on:
  push:
    branches: [main]
    paths: [prompt.txt]

permissions:
  contents: read

concurrency: promote

jobs:
  trial:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm install --global "$HELDOUT_PACKAGE"
        env:
          HELDOUT_PACKAGE: ${{ vars.HELDOUT_PACKAGE }}
      - name: Submit
        env:
          HELDOUT_URL: ${{ vars.HELDOUT_URL }}
          HELDOUT_TOKEN: ${{ secrets.HELDOUT_TOKEN }}
        # With the commit as the key, running the job again gets the same verdict, and not a second chance.
        run: |
          code=0
          heldout submit support --file prompt.txt --idempotency-key "$GITHUB_SHA" || code=$?
          case $code in
            0) echo "::notice::Promoted." ;;
            10) echo "::error::Not promoted. The champion stays." ;;
            11) echo "::error::Inconclusive: no gain was shown. The champion stays." ;;
            *) echo "::error::No verdict. This says nothing about the prompt." ;;
          esac
          exit "$code"
      # Steps from here on run only after a promotion. Deploy with "heldout champion support --out DIR".
