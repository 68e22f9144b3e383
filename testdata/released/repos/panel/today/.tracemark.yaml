version: 1
name: panel

types:
  design: {id: 'PNL-\d+'}

code:
  components: ["src/**"]

siblings:
  pump: {path: ../pump, id: '(REQ|DSN)-\d+'}

links:
  Assumes: {from: [design], to: [requirement, design], assumption: true}
  Implements: {from: [component], to: [design]}
