//go:build !cgo

// Package needcgo fails to compile, with a message that says why.
package needcgo

const _ int = "tracemark needs cgo for its parsers: install a C compiler and set CGO_ENABLED=1"
