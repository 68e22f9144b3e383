version: 1
name: reviews-torn

baselines:
  release: {tags: "v*", covers: [requirement]}

types:
  requirement: {id: 'REQ-\d+'}
