version: 1
name: faulty

types:
  frozen: {id: 'FRZ-\d+', files: [docs/frozen.md]}
  plan: {id: 'PLN-\d+', files: [docs/frozen.md]}
  requirement: {id: 'REQ-\d+', files: ["docs/*.md", "docs/blocks/*.md", "docs/front/*.md"]}
  hazard:
    id: 'HAZ-\d+'
    label: known hazard
    files: [docs/fields.md]
    required: [Owner, Severity]
    fields:
      Severity: [minor, major]
      Likelihood: [rare, often]
  manual: {id: 'MT-\d+', files: [docs/manual.md]}
  feature: {id: 'FR-\d+', files: ["specs/*/spec.md"], scope: folder}
  notation: {id: '(req|dsn)~[a-z-]+~\d+', files: [docs/notation.md]}
  criterion: {style: kiro, files: ["kiro/*/requirements.md"]}

code:
  components: ["src/**"]
  tests: ["tests/**"]
  levels:
    system: ["tests/system/**"]

folders:
  hours: [src/hours.py]

externals:
  standard: {id: 'STD-\d+', source: standard/clauses.md}
  amendment: {id: 'STD-\d+|REQ-30', source: standard/amendment.md}

exclude: ["standard/**", annex.md]

siblings:
  upstream: {path: ../upstream, ref: v1.0, id: 'UP-\d+|up~[a-z-]+~\d+'}

links:
  Parents: {from: [frozen, requirement], to: [frozen, requirement, standard], upstream: [Children]}
  Implements: {from: [component], to: [requirement, feature]}
  Verifies: {from: [test, manual], to: [requirement], spellings: ["@llr"]}
  Mitigates: {from: [requirement], to: [hazard]}
  Covers: {from: [notation, component], to: [notation, shared]}

rules:
  - {name: mitigated, type: hazard, needs: Mitigates, where: {Phase: service}}
  - {name: misspelt-name, type: hazard, needs: Mitigates, where: {Catgory: fire}}
  - {name: misspelt-value, type: hazard, needs: Mitigates, where: {Category: electirc}}
  - {name: system-tested, type: requirement, needs: Verifies, level: system, where: {Verify-by: test}}
  - {name: no-orphans, type: manual, cites: Verifies}

baselines:
  release: {tags: "v*", covers: [frozen]}
  audit: {tags: "audit-*", covers: [plan]}

change_requests:
  dir: changes
  accepted: [accepted, agreed]
  required: [Approved by]
