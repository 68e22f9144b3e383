package markdown

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

var struckText = lazy.Regexp(`~~([^~\s](?:.*?\S)??)~~`)

// unstruck makes a title of a cell: the words that still stand, or all of them if all are struck through.
func unstruck(text string) string {
	if !strings.Contains(text, "~~") || strings.Contains(text, "`") {
		return text
	}
	if standing := struckText().ReplaceAllString(text, ""); strings.TrimSpace(standing) != "" {
		return standing
	}
	return struckText().ReplaceAllString(text, "$1")
}
