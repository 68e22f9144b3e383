package finding

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
)

// An export holds findings as reports print them, without their keys and related places.
// This file stores the one and works out the other.

// RewordedKeys returns, by fingerprint, the keys that differ from their messages.
func RewordedKeys(findings []trace.Finding) map[string]string {
	keys := map[string]string{}
	for _, f := range findings {
		if f.Key != "" && f.Key != f.Message {
			keys[f.Fingerprint] = f.Key
		}
	}
	return keys
}

// Restore completes findings that were read from an export. reworded is what RewordedKeys gave.
func Restore(findings []trace.Finding, reworded map[string]string) {
	for i := range findings {
		f := &findings[i]
		f.Known = false
		f.Waiver = nil
		f.Kind = cmp.Or(f.Code.Kind(), f.Kind)
		f.Key = cmp.Or(reworded[f.Fingerprint], f.Message)
		if f.Code == codes.TestFailed {
			// Earlier releases wrote it as a gap.
			f.Kind = f.Code.Kind()
		}
		if f.Code == codes.DuplicateID {
			f.Related = placeAfter(f.ID+" is also declared at ", f.Key)
		} else {
			f.Related = placeAfter(MoveDeclaration, f.Fix)
		}
	}
}

// MoveDeclaration starts the one fix that names a related place. Exports hold it, so it stays as it is.
const MoveDeclaration = "move the declaration at "

// placeAfter returns the place if the text is a phrase followed by one.
func placeAfter(phrase, text string) []trace.Place {
	place, found := strings.CutPrefix(text, phrase)
	colon := strings.LastIndexByte(place, ':')
	line, err := strconv.Atoi(place[colon+1:])
	if !found || colon < 0 || err != nil {
		return nil
	}
	return []trace.Place{{Path: place[:colon], Line: line}}
}
