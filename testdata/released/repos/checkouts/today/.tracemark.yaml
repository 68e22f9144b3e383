version: 1
name: checkouts

siblings:
  faulty: {path: ../faulty}
  upstream: {path: ../upstream}
  oversize: {path: ../oversize}
  reviews-binary: {path: ../reviews-binary}
  reviews-conflict: {path: ../reviews-conflict}
  reviews-newer: {path: ../reviews-newer}
  reviews-torn: {path: ../reviews-torn}
  reviews-unnamed: {path: ../reviews-unnamed}
