version: 1
name: upstream

types:
  requirement: {id: 'UP-\d+'}
  shared: {id: 'up~[a-z-]+~\d+'}

siblings:
  faulty: {path: ../faulty, id: 'REQ-\d+'}

links:
  Parents: {from: [requirement], to: [requirement]}

baselines:
  release: {tags: "v*", covers: [requirement]}
