package render

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Rename says what a rename changes, and lists what it leaves for the user.
func Rename(r *report.Rename, files []report.Rewrite, isDone bool) string {
	verb := "would rename"
	if isDone {
		verb = "renamed"
	}
	var text strings.Builder
	places := words.Count(len(r.Edits)+len(r.Moves), "place")
	fmt.Fprintf(&text, "%s %s to %s: %s in %s\n", verb, r.Old, r.New, places, words.Count(len(files), "file"))
	for _, f := range files {
		if f.From == f.To {
			fmt.Fprintf(&text, "  %s\n", f.From)
		} else {
			fmt.Fprintf(&text, "  %s -> %s\n", f.From, f.To)
		}
	}
	if len(r.Left) > 0 {
		fmt.Fprintf(&text, "\nleft for you (%d):\n", len(r.Left))
	}
	for _, left := range r.Left {
		switch {
		case left.Path == "":
			fmt.Fprintf(&text, "  %s\n", left.Why)
		case left.Line == 0:
			fmt.Fprintf(&text, "  %s: %s\n", left.Path, left.Why)
		default:
			fmt.Fprintf(&text, "  %s: %s\n", left.Place, left.Why)
		}
	}
	return text.String()
}
