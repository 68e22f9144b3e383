package ident

import (
	"slices"
	"strings"
	"testing"
)

// FuzzIDs holds that each ID found in prose is whole, lies after the one before, and starts with a stem that a quick look would find.
func FuzzIDs(f *testing.F) {
	f.Add(`REQ-\d+(\.\d+)*`, "REQ-1.2, REQ–3 and xREQ-4")
	f.Add(`(?i)(req|dsn)~\S+~\d+`, "`Req~a.b~1`")
	f.Add(`^[A-Z]{2,}_.*$`, "SRS_A_01_001: é")
	f.Fuzz(func(t *testing.T, expr, text string) {
		pattern, err := Compile(expr)
		if err != nil {
			return
		}
		text, last := Clean(strings.ToValidUTF8(text, "")), -1
		for at, id := range (Set{pattern}).All(text) {
			if at <= last || at >= len(text) || id == "" {
				t.Fatalf("%q at %d, after %d", id, at, last)
			}
			hasStem := func(stem string) bool { return strings.HasPrefix(strings.ToLower(id), stem) }
			if last = at; IsASCII(id) && IsASCII(expr) && pattern.Stems() != nil && !slices.ContainsFunc(pattern.Stems(), hasStem) {
				t.Errorf("%q has none of the stems %q", id, pattern.Stems())
			}
			if stem, digits, suffix := Numbered(id); digits != "" && stem+digits+suffix != id {
				t.Errorf("%q falls into %q, %q and %q", id, stem, digits, suffix)
			}
		}
	})
}
