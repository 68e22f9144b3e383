# Every style of Markdown. There are no rules, so that no gap can stand in for a missing report.
version: 1
types:
  requirement: {id: 'REQ-\d+', files: ["docs/**/*.md"]}
  design: {id: 'DSN-PUMP-\d{2}', files: ["docs/**/*.md"]}
  hazard: {id: 'HAZ(-[A-Z]+)+', files: ["docs/**/*.md"]}
  quoted: {id: 'SRS_[A-Z]+_\d{3}', files: ["docs/**/*.md"]}
  manual: {id: 'TC-\d+', files: ["docs/**/*.md"]}
  feature: {id: 'FR-\d{3}', files: ["specs/*/spec.md"], scope: folder}
code:
  components: [plans]
  tests: [tests]
links:
  Satisfies: {from: [design, feature], to: [requirement, feature]}
  Parents: {from: [requirement, quoted], to: [requirement]}
  Mitigates: {from: [design], to: [hazard]}
  Assumes: {from: [design], to: [design], assumption: true}
  Implements: {from: [component], to: [design]}
  Verifies: {from: [manual, test], to: [requirement], upstream: [Verified by]}
