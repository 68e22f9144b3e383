# OpenFastTrace's notation and tags.
version: 1
types:
  req: {id: 'req~[a-z][a-z-]*~\d+', files: ["docs/*.md"]}
  arch: {id: 'arch~[a-z][a-z-]*~\d+', files: ["docs/*.md"]}
  dsn: {id: 'dsn~[a-z][a-z-]*~\d+', files: ["docs/*.md"]}
code:
  components: [src]
  tests: [tests]
