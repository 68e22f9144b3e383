version: 1
name: oversize

types:
  requirement: {id: 'REQ-\d+', files: ["docs/*.md"]}

code:
  tests: ["tests/**"]

links:
  Verifies: {from: [test], to: [requirement]}

change_requests:
  dir: changes
