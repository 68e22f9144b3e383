package finding

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

var lineNumber = lazy.Regexp(`(:|\bline )\d+\b`)

// Gather returns the findings of several lists, sorted and with their fingerprints.
func Gather(lists ...[]trace.Finding) []trace.Finding {
	findings := Sorted(lists...)
	fingerprint(findings)
	return findings
}

// fingerprint gives each of the sorted findings an identity that holds no line
// number. Findings that are otherwise alike are told apart by their order.
func fingerprint(findings []trace.Finding) {
	seen := map[string]int{}
	for i := range findings {
		f := &findings[i]
		identity := fmt.Sprintf("%s\x00%s\x00%s\x00%s", f.Code, f.Ref(), f.Rule, f.Cause)
		// A gap or a suspect is about an item, which may move to another file. The candidates of an ambiguous ID come and go.
		if isOfPlace(f) {
			identity += "\x00" + f.Path
		}
		if isOfPlace(f) && len(f.Candidates) == 0 {
			identity += "\x00" + lineNumber().ReplaceAllString(f.Key, "")
		}
		seen[identity]++
		digest := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", identity, seen[identity]))
		f.Fingerprint = hex.EncodeToString(digest[:12])
	}
}

// isOfPlace reports whether a finding's file and key enter its fingerprint.
// The findings of tests keep the fingerprints of the kinds that they were first released with.
func isOfPlace(f *trace.Finding) bool {
	return f.Code == codes.TestSkipped || (f.Kind == codes.Violation && f.Code != codes.TestFailed)
}

// MarkKnown marks the findings that were there earlier: by fingerprint or, where
// the file of an earlier one is gone, by code and ID, since that file may have been renamed.
func MarkKnown(findings, earlier []trace.Finding, isGone func(path string) bool) {
	type likeness struct {
		code codes.Code
		item trace.Ref
	}
	fingerprints, moved := map[string]bool{}, map[likeness]int{}
	for _, f := range earlier {
		// A gap whose waiver has lapsed since is new.
		fingerprints[f.Fingerprint] = f.Waiver == nil
		if f.Kind == codes.Violation && isGone(f.Path) {
			moved[likeness{f.Code, f.Ref()}]++
		}
	}
	for i := range findings {
		f := &findings[i]
		f.Known = fingerprints[f.Fingerprint]
		if !f.Known && moved[likeness{f.Code, f.Ref()}] > 0 {
			f.Known = true
			moved[likeness{f.Code, f.Ref()}]--
		}
	}
}
