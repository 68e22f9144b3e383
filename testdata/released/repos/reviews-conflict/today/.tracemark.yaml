version: 1
name: reviews-conflict

baselines:
  release: {tags: "v*", covers: [requirement]}

types:
  requirement: {id: 'REQ-\d+'}
