package results

import (
	"encoding/xml"
	"slices"
	"strings"
	"time"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// Origin is what a report says of what it tested.
type Origin struct {
	// Commits holds each commit that it names, as written. Reports that were joined may name several.
	Commits []string
	// Time is the earliest that it gives, or zero.
	Time time.Time
}

var commitComment = lazy.Regexp(`^\s*commit:\s*(\S*)\s*$`)

// noteXML takes in a token of JUnit XML or TRX. TRX has no properties of a run, so a comment may stand for one.
func (o *Origin) noteXML(token xml.Token) {
	switch token := token.(type) {
	case xml.Comment:
		if match := commitComment().FindSubmatch(token); match != nil {
			o.noteProperty("commit", string(match[1]))
		}
	case xml.StartElement:
		switch token.Name.Local {
		case "property":
			o.noteProperty(attribute(token, "name"), attribute(token, "value"))
		case "testsuites", "testsuite", "testcase":
			o.noteTime(attribute(token, "timestamp"))
		case "Times":
			o.noteTime(attribute(token, "creation"))
			o.noteTime(attribute(token, "start"))
		case "UnitTestResult":
			o.noteTime(attribute(token, "startTime"))
		}
	}
}

// noteEvent takes in an event of go test. An attribute is what testing.T.Attr writes.
func (o *Origin) noteEvent(event goEvent) {
	o.noteTime(event.Time)
	if event.Action == "attr" {
		o.noteProperty(event.Key, event.Value)
	}
}

func (o *Origin) noteProperty(name, value string) {
	value = strings.TrimSpace(value)
	if strings.EqualFold(name, "commit") && !slices.Contains(o.Commits, value) {
		o.Commits = append(o.Commits, value)
	}
}

// noteTime reads a time without a zone as UTC, so that no machine's zone bears on it.
func (o *Origin) noteTime(text string) {
	if text == "" {
		return
	}
	layouts := []string{
		time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z0700", "2006-01-02 15:04:05Z07:00", time.DateTime,
		time.RFC1123, time.RFC1123Z, time.DateOnly,
	}
	for _, layout := range layouts {
		at, err := time.ParseInLocation(layout, text, time.UTC)
		if err != nil {
			continue
		}
		// Runners write the year 1 or 1970 for what never started.
		if at.Year() > 1970 && (o.Time.IsZero() || at.Before(o.Time)) {
			o.Time = at
		}
		return
	}
}
