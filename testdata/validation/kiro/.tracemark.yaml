# Kiro specifications, whose IDs are bare numbers.
version: 1
types:
  requirement: {style: kiro, files: [".kiro/specs/*/requirements.md"]}
code:
  components: [src, ".kiro/specs/*/tasks.md"]
  tests: [tests]
links:
  Implements: {from: [component], to: [requirement], spellings: ["Requirements:"]}
  Verifies: {from: [test], to: [requirement], spellings: ["Validates:"]}
