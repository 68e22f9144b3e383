# Inferred by "tracemark init". Read it, and change what does not fit.
version: 1

exclude:
  - "vendor/**" # vendored code

# Document items. A heading such as "## ID — Title", a bold ID or a table row declares one.
types:
  functional:
    label: functional requirement
    id: 'FR-\d+'
    files: ["specs/*/spec.md"]
    scope: folder # the numbers start again in each folder
  requirement:
    id: 'REQ-\d+'
    files: ["docs/*.md"]
  design:
    label: design element
    id: 'DSN-\d+'
    files: ["docs/*.md"]
  requirement-2:
    label: requirement
    style: kiro
    files: [".kiro/specs/*/requirements.md"]
  dsn:
    label: dsn item
    id: 'dsn~\pL[\pL\d_.-]*~\d+'
    files: ["docs/*.md"]
  req:
    label: req item
    id: 'req~\pL[\pL\d_.-]*~\d+'
    files: ["docs/*.md"]

code:
  components: ["src/**"]
  tests: ["tests/**"]

# Say which folder's IDs some code means, or a citation that several could answer stays ambiguous.
# folders:
#   "001-cards": ["src/feature/**"]

# A link is written at its downstream end, as "Name: ID" in a field or a comment.
links:
  Parents: {from: [requirement], to: [requirement]}
  Satisfies: {from: [design], to: [requirement]}
  Implements: {from: [component], to: [functional, requirement, design, requirement-2, dsn, req]}
  Verifies: {from: [test], to: [functional, requirement, design, requirement-2, dsn, req], spellings: ["@llr"]}

# Coverage to ask for. Gaps fail "tracemark check --strict".
# rules:
#   - {name: tested, type: functional, needs: Verifies}

# A tag that matches freezes these types. They also make up the Impacts line.
baselines:
  release: {tags: "baseline-*", covers: [functional, requirement, design, requirement-2, dsn, req]}

change_requests:
  dir: change-requests
