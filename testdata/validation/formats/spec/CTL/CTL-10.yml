active: true
derived: false
level: 1
links:
- SYS-10: null
normative: true
ref: ''
reviewed: null
text: |
  A second sensor shall check the rate.
