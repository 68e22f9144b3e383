# Include from .gitlab-ci.yml, or copy into it. Write the golden copy first, and commit it:
#   tracemark export --golden trace.golden.json --update-golden
# For the comment and the labels, set TRACEMARK_TOKEN to a masked project access token with the api scope.
# Without it, as in a fork, the report is an artifact that the merge request links to.
.tracemark:
  image: golang:1.26
  variables:
    GIT_DEPTH: "0" # Baselines and history need every commit and tag.
  before_script:
    - go install github.com/tracemark/tracemark/cmd/tracemark@latest # Pin a version.

tests:
  image: python:3 # Your own image and command.
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
    - if: $CI_COMMIT_TAG =~ /^v/
  script:
    - pip install pytest
    - pytest --junitxml=reports/junit.xml
  after_script:
    - |
      echo "<!-- commit: $CI_COMMIT_SHA -->" >> reports/junit.xml
  artifacts:
    when: always
    paths: [reports/junit.xml]

trace-check:
  extends: .tracemark
  needs: [tests]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - mv reports/junit.xml /tmp/junit.xml # So that it is not scanned.
    - tracemark check --results /tmp/junit.xml
    - tracemark export --golden trace.golden.json

release-gate:
  extends: .tracemark
  needs: [tests]
  rules:
    - if: $CI_COMMIT_TAG =~ /^v/
  script:
    - mv reports/junit.xml /tmp/junit.xml
    - tracemark check --strict --results /tmp/junit.xml

change-impact:
  extends: .tracemark
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - |
      # With --to, the reports that are written here are no part of the change.
      change() { tracemark change --against "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --to "${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}" "$@"; }
      change --format markdown --out /tmp/change.md
      change --format json --out /tmp/change.json
      change --format html --out change.html
      if [ -n "${TRACEMARK_TOKEN:-}" ]; then
        apt-get update -qq && apt-get install -qq -y jq
        api() { curl --silent --show-error --fail --header "PRIVATE-TOKEN: $TRACEMARK_TOKEN" "$@"; }
        request="$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID"
        me=$(api "$CI_API_V4_URL/user" | jq .id)
        id=$(api "$request/notes?sort=asc&per_page=100" |
          jq -r --argjson me "$me" 'map(select(.author.id == $me and (.body | startswith("<!-- tracemark change -->")))) | .[0].id // empty')
        if [ -n "$id" ]; then
          api --output /dev/null --request PUT --data-urlencode body@/tmp/change.md "$request/notes/$id"
        else
          api --output /dev/null --request POST --data-urlencode body@/tmp/change.md "$request/notes"
        fi
        # The pattern holds the prefixes under ownership.labels.
        jq '{add_labels: (.labels | join(",")),
             remove_labels: ((env.CI_MERGE_REQUEST_LABELS // "" | split(",") | map(select(test("^(impact|owner|needs):")))) - .labels | join(","))}' /tmp/change.json |
          api --output /dev/null --request PUT --json @- "$request"
      fi
  artifacts:
    expose_as: Change impact
    paths: [change.html]

pages:
  extends: .tracemark
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - tracemark site --out public
  artifacts:
    paths: [public]
