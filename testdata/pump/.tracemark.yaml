version: 1
name: pump

types:
  need:
    id: 'NEED-\d+'
    files: [docs/needs.md]
    origin: true
  hazard:
    id: 'HAZ-\d+'
    files: [docs/risks.md]
    origin: true
    required: [Harm, Severity]
  control:
    label: risk control
    id: 'RC-\d+'
    files: [docs/risks.md]
  requirement:
    id: 'REQ-\d+'
    files: [docs/requirements.md]
    required: [Maturity]
    fields:
      Maturity: [draft, agreed]
  design:
    label: design element
    id: 'DSN-\d+'
    files: [docs/design.md]
  manual:
    label: manual test
    id: 'MT-\d+'
    files: [docs/manual-tests.md]

code:
  components: ["infusion/*.go"]
  tests: ["infusion/*_test.go"]

links:
  Mitigates: {from: [control], to: [hazard]}
  Meets: {from: [requirement], to: [need]}
  # When a requirement changes, ask again whether its risk control still works.
  Realises: {from: [requirement], to: [control], reassess: true}
  Satisfies: {from: [design], to: [requirement]}
  Implements: {from: [component], to: [design]}
  Verifies: {from: [test, manual], to: [requirement]}

rules:
  - {name: met, type: need, needs: Meets}
  - {name: controlled, type: hazard, needs: Mitigates}
  - {name: realised, type: control, needs: Realises}
  - {name: designed, type: requirement, needs: Satisfies}
  - {name: implemented, type: design, needs: Implements}
  - {name: agreed, type: requirement, forbids: {Maturity: draft}}
  - {name: verified, type: requirement, verdict: passed}
  - {name: effective, type: control, verdict: passed}

baselines:
  release:
    tags: "v*"
    covers: [need, hazard, control, requirement, design, manual]

change_requests:
  dir: changes
  required: [Safety]
  approvers: [qa@example.com]
  independent: true
