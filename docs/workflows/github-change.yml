# Copy to .github/workflows/. It keeps one comment on each pull request up to date, sets its labels and
# requests its reviewers. A pull request from a fork has a read-only token, and gets the job summary alone.
name: Change impact

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review]

permissions:
  contents: read
  issues: write # To create labels.
  pull-requests: write

concurrency:
  group: change-impact-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  change:
    runs-on: ubuntu-latest
    defaults:
      run:
        shell: bash # With pipefail.
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
      NUMBER: ${{ github.event.pull_request.number }}
      AUTHOR: ${{ github.event.pull_request.user.login }}
      CAN_WRITE: ${{ github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]' }}
      # The prefixes under ownership.labels. A label with one of them is removed when it no longer applies.
      PREFIXES: "^(impact|owner|needs):"
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0 # For the merge base and the history.
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: "1.26"
          cache: false
      - name: Install tracemark
        run: go install github.com/tracemark/tracemark/cmd/tracemark@latest # Pin a version.
      - name: Work out the impact
        run: |
          tracemark change --against "$BASE" --merge-base --format markdown --out "$RUNNER_TEMP/change.md"
          tracemark change --against "$BASE" --merge-base --format json --out "$RUNNER_TEMP/change.json"
          cat "$RUNNER_TEMP/change.md" >> "$GITHUB_STEP_SUMMARY"
      - name: Post or update the comment
        if: env.CAN_WRITE == 'true'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          issues="repos/$GITHUB_REPOSITORY/issues"
          id=$(gh api --paginate "$issues/$NUMBER/comments" |
            jq -rs 'add | map(select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- tracemark change -->")))) | .[0].id // empty')
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field "body=@$RUNNER_TEMP/change.md"
          else
            gh api --silent --method POST "$issues/$NUMBER/comments" --field "body=@$RUNNER_TEMP/change.md"
          fi
      - name: Set the labels
        if: env.CAN_WRITE == 'true'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          labels="repos/$GITHUB_REPOSITORY/issues/$NUMBER/labels"
          # GitHub allows 50 characters in a label.
          jq '{labels: [.labels[][:50]]}' "$RUNNER_TEMP/change.json" > "$RUNNER_TEMP/labels.json"
          gh api --paginate "$labels" |
            jq -r --slurpfile wanted "$RUNNER_TEMP/labels.json" '[.[].name | select(test(env.PREFIXES))] - $wanted[0].labels | .[] | @uri' |
            while read -r stale; do gh api --silent --method DELETE "$labels/$stale"; done
          gh api --silent --method POST "$labels" --input "$RUNNER_TEMP/labels.json"
      - name: Request the reviewers
        if: env.CAN_WRITE == 'true' && !github.event.pull_request.draft
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          pull="repos/$GITHUB_REPOSITORY/pulls/$NUMBER"
          # Only owners written as @user or @org/team are accounts. Those who have reviewed are not asked again.
          reviewed=$(gh api --paginate "$pull/reviews" | jq -cs '[add[].user.login | ascii_downcase]')
          jq -r --argjson reviewed "$reviewed" '[.reviewers[] | select(test("^@[\\w./-]+$"))[1:] | ascii_downcase] - $reviewed - [env.AUTHOR | ascii_downcase] | .[]' "$RUNNER_TEMP/change.json" |
            while read -r name; do
              field="reviewers[]=$name"
              if [[ "$name" == */* ]]; then field="team_reviewers[]=${name#*/}"; fi
              gh api --silent --method POST "$pull/requested_reviewers" --raw-field "$field" || echo "::warning::Could not request a review from $name"
            done
