# Every language's markers. Most components hold one, so that no second marker draws attention to the file.
version: 1
types:
  requirement: {id: '(REQ|SR)-\d+', files: ["docs/*.md"]}
  design: {id: 'DSN-PUMP-\d{2}|SRS_LINE_\d{3}', files: ["docs/*.md"]}
code:
  components: [src]
  tests: [tests]
links:
  Implements: {from: [component], to: [requirement, design], spellings: ["@llr", "Codes_"]}
  Verifies: {from: [test], to: [requirement], spellings: ["@llr", "Tests_"]}
