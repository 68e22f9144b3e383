package strictdoc

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// Marker is one marker in a comment.
type Marker struct {
	// Start and End bound it in the comment, in bytes.
	Start, End int
	// IDs holds what it links to. The end of a range links nothing, and has its IDs in Closes.
	IDs, Closes []string
	// Scope is file, class, function, line, range_start or range_end. Scope and Role are "" if they are not written.
	Scope, Role string
	// IsMalformed is set if it breaks StrictDoc's grammar, or does not end in the text given. It then has no IDs.
	IsMalformed bool
}

const (
	markerID  = `[A-Za-z][\w/.\\-]+`
	markerIDs = `\s*(` + markerID + `(?:\s*,\s*` + markerID + `)*)\s*`
)

var (
	// anyMarker finds what is meant as a marker, whether or not it is well formed.
	anyMarker      = lazy.Regexp(`@(?:relation[({]|sdoc[(\[])[^@)}\]]*[)}\]]?`)
	relationMarker = lazy.Regexp(`^@relation[({]` + markerIDs +
		`(?:,\s*scope=(file|class|function|line|range_start|range_end)\s*)?(?:,\s*role=([^,=]+))?[)}]$`)
	olderMarker = lazy.Regexp(`^@sdoc(\(|\[/?)` + markerIDs + `[)\]]$`)
)

// Markers returns the markers in a line of a comment: @relation(...), @relation{...}, @sdoc[...] and @sdoc(...).
func Markers(commentLine string) []Marker {
	if !strings.Contains(commentLine, "@") {
		return nil
	}
	var markers []Marker
	previousEnd := 0
	for _, at := range anyMarker().FindAllStringIndex(commentLine, -1) {
		text := commentLine[at[0]:at[1]]
		marker := parseMarker(text)
		marker.Start, marker.End = at[0], at[1]
		followsWords := strings.ContainsFunc(commentLine[previousEnd:at[0]], unicode.IsLetter)
		isProse := marker.IsMalformed && followsWords && !strings.Contains(text, "scope=")
		if !isProse {
			markers = append(markers, marker)
		}
		previousEnd = at[1]
	}
	return markers
}

func parseMarker(text string) Marker {
	if match := relationMarker().FindStringSubmatch(text); match != nil {
		return newMarker(match[1], match[2], strings.TrimSpace(match[3]))
	}
	if match := olderMarker().FindStringSubmatch(text); match != nil {
		scopes := map[string]string{"(": "line", "[": "range_start", "[/": "range_end"}
		return newMarker(match[2], scopes[match[1]], "")
	}
	return Marker{IsMalformed: true}
}

func newMarker(list, scope, role string) Marker {
	ids := strings.Fields(strings.ReplaceAll(list, ",", " "))
	// These words are no IDs: they tell StrictDoc to pass over some code.
	ids = slices.DeleteFunc(ids, func(id string) bool { return id == "skip" || id == "nosdoc" })
	if scope == "range_end" {
		return Marker{Closes: ids, Scope: scope, Role: role}
	}
	return Marker{IDs: ids, Scope: scope, Role: role}
}
