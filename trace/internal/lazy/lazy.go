// Package lazy puts off work that a short run may never need.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern on first use. Those with Unicode classes take long enough to show in every start.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
