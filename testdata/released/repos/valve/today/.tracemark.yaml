version: 1
name: valve

types:
  requirement: {id: 'VLV-\d+', files: ["docs/*.md"]}
  notation: {id: 'req~[a-z-]+~\d+'}

code:
  components: ["src/**"]
  tests: ["tests/**"]

links:
  Parents: {from: [requirement], to: [requirement]}
  Implements: {from: [component], to: [requirement]}
  Verifies: {from: [test], to: [requirement]}

rules:
  - {name: tested, type: requirement, needs: Verifies}
