settings:
  digits: 2
  prefix: CTL
  sep: '-'
