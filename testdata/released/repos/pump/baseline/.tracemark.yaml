version: 1
name: pump

types:
  requirement: {id: 'REQ-\d+', files: [docs/requirements.md]}
  design: {id: 'DSN-\d+', files: ["docs/design/*.md"]}
  note: {id: 'dsn~[a-z-]+~\d+'}
  criterion: {style: kiro, files: ["specs/*/requirements.md"]}

code:
  components: ["src/**"]
  tests: ["tests/**"]

links:
  Satisfies: {from: [design, note, criterion], to: [requirement]}
  Implements: {from: [component], to: [requirement]}
  Verifies: {from: [test], to: [requirement]}

baselines:
  release: {tags: "v*", covers: [requirement, design]}

change_requests:
  dir: changes
  required: [Approved by]
