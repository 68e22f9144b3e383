# Copy to .github/workflows/, and choose "GitHub Actions" as the source under Settings, Pages.
# The site holds the text of every requirement: check who can see the repository's Pages.
name: Trace site

on:
  push:
    branches: [main]

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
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
      - name: Build the site
        run: tracemark site --out "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v5
