package prose

import (
	"html/template"
	"regexp"
	"strings"
	"sync"
)

var struckText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`~~([^~\s](?:.*?\S)??)~~`) })

// plainValue is LinkIDs for a field's value, in which what stands between ~~ and ~~ is struck through.
func plainValue(text string, resolver Resolver) template.HTML {
	if !strings.Contains(text, "~~") {
		return LinkIDs(text, resolver)
	}
	var shown template.HTML
	end := 0
	for _, at := range struckText().FindAllStringSubmatchIndex(text, -1) {
		shown += LinkIDs(text[end:at[0]], resolver) + "<del>" + LinkIDs(text[at[2]:at[3]], resolver) + "</del>"
		end = at[1]
	}
	return shown + LinkIDs(text[end:], resolver)
}
