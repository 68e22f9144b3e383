version: 1
name: reviews-binary

baselines:
  release: {tags: "v*", covers: [requirement]}

types:
  requirement: {id: 'REQ-\d+'}
