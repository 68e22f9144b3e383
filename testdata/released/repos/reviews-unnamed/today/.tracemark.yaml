version: 1
name: reviews-unnamed

baselines:
  release: {tags: "v*", covers: [requirement]}

types:
  requirement: {id: 'REQ-\d+'}
