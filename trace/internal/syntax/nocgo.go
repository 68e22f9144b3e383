//go:build !cgo

package syntax

// This package is compiled first, so its one error is all that a build without cgo prints.
import _ "github.com/tracemark/tracemark/trace/internal/syntax/needcgo"
