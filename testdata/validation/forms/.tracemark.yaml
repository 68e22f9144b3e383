# The forms that a mention has too, in other languages than English. There are no rules.
version: 1
types:
  anforderung: {id: 'ANF-\d+', files: [docs]}
  entwurf: {id: 'ENT-\d+', files: [docs]}
  punkt: {id: 'PKT\d+', files: [docs], declared_by: '<!-- @(?P<id>[^@]+)@'}
code:
  components: [src]
links:
  Erfüllt: {from: [entwurf], to: [anforderung]}
  Umsetzung: {from: [component], to: [entwurf]}
