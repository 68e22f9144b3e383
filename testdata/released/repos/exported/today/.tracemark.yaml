version: 1
name: exported

siblings:
  faulty: {export: ../exports/faulty.json}
  upstream: {path: ../upstream}
  oversize: {export: ../exports/oversize.json}
  reviews-binary: {export: ../exports/reviews-binary.json}
  reviews-conflict: {export: ../exports/reviews-conflict.json}
  reviews-newer: {export: ../exports/reviews-newer.json}
  reviews-torn: {export: ../exports/reviews-torn.json}
  reviews-unnamed: {export: ../exports/reviews-unnamed.json}
