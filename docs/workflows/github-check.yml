# Copy to .github/workflows/. Every commit fails on a faulty trace, a failed test, or a trace that differs
# from its golden copy. A release tag also fails on all that is not yet fit to release.
# Write the golden copy first, and commit it: tracemark export --golden trace.golden.json --update-golden
name: Trace check

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # Baselines and typed results need the whole history and its tags.
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: "1.26"
          cache: false
      - name: Install tracemark
        run: go install github.com/tracemark/tracemark/cmd/tracemark@latest # Pin a version.
      - name: Run the tests
        run: pytest --junitxml="$RUNNER_TEMP/junit.xml" # Your own command, with what it needs installed first.
      - name: Tie the report to this commit
        if: ${{ !cancelled() }}
        run: |
          echo "<!-- commit: $(git rev-parse HEAD) -->" >> "$RUNNER_TEMP/junit.xml"
      - name: Check the trace
        if: ${{ !cancelled() && github.ref_type != 'tag' }}
        run: tracemark check --results "$RUNNER_TEMP/junit.xml" --format github
      - name: Check that it is fit to release
        if: ${{ !cancelled() && github.ref_type == 'tag' }}
        run: tracemark check --strict --results "$RUNNER_TEMP/junit.xml" --format github
      - name: Compare with the golden copy
        if: ${{ !cancelled() }}
        run: tracemark export --golden trace.golden.json
