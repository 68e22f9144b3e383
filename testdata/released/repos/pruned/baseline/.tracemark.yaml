version: 1
name: pruned

types:
  requirement: {id: 'REQ-\d+'}

links:
  Parents: {from: [requirement], to: [requirement]}

baselines:
  release: {tags: "v*", covers: [requirement]}
