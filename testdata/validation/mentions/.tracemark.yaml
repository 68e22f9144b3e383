# Any declared ID in a comment is a link.
version: 1
types:
  requirement: {id: 'REQ-\d+', files: ["docs/*.md"]}
code:
  components: [src]
  link_mentions: true
links:
  Implements: {from: [component], to: [requirement]}
