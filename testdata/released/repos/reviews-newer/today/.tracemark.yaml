version: 1
name: reviews-newer

baselines:
  release: {tags: "v*", covers: [requirement]}

types:
  requirement: {id: 'REQ-\d+'}
