settings:
  digits: 2
  itemformat: markdown
  prefix: TST
  sep: '-'
