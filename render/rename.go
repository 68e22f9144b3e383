package render

import (
	"fmt"
	"strconv"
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
	for rest := r.Left; len(rest) > 0; {
		alike := alikeAtStart(rest)
		fmt.Fprintf(&text, "  %s%s\n", placesLeft(alike), alike[0].Why)
		rest = rest[len(alike):]
	}
	return text.String()
}

// alikeAtStart returns the first place, with those after it if many lines of its file have one reason.
func alikeAtStart(left []report.RenameLeft) []report.RenameLeft {
	const few = 3
	first := left[0]
	end := 1
	isAlike := func(other report.RenameLeft) bool {
		return other.Path == first.Path && other.Sheet == first.Sheet && other.Why == first.Why
	}
	for end < len(left) && isAlike(left[end]) {
		end++
	}
	if end <= few || first.Line == 0 {
		return left[:1]
	}
	return left[:end]
}

func placesLeft(alike []report.RenameLeft) string {
	first := alike[0]
	switch {
	case first.Path == "":
		return ""
	case first.Line == 0:
		return first.Path + ": "
	}
	places := []string{first.String()}
	for _, left := range alike[1:] {
		places = append(places, strconv.Itoa(left.Line))
	}
	return strings.Join(places, ", ") + ": "
}
