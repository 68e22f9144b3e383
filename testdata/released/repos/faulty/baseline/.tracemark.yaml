version: 1
name: faulty

types:
  frozen: {id: 'FRZ-\d+', files: [docs/frozen.md, annex.md]}
  plan: {id: 'PLN-\d+', files: [docs/frozen.md]}
  dropped: {id: 'OLD-\d+', files: [docs/frozen.md]}

links:
  Parents: {from: [frozen], to: [frozen]}

baselines:
  release: {tags: "v*", covers: [frozen, plan, dropped], required: true}
  audit: {tags: "v*", covers: [plan]}
  yearly: {tags: "v*", covers: [plan]}

change_requests:
  dir: changes
  required: [Approved by, Risk]
