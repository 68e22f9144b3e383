version: 1
name: awkward

types:
  requirement:
    id: 'REQ-\d+'
    fields:
      Due: [daily]
