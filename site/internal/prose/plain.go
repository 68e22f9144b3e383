package prose

import (
	"html/template"
	"strings"
)

// plainParagraph sets a text that has nothing for Markdown to act on, as many items' texts have, without parsing it.
func plainParagraph(t Text) (markup template.HTML, isPlain bool) {
	text := strings.Trim(t.Source, "\n")
	if len(t.Marks) > 0 || strings.Contains(text, "www.") || isTangled(text) {
		return "", false
	}
	for line := range strings.SplitSeq(text, "\n") {
		if !isPlainLine(line) {
			return "", false
		}
	}
	markup = "<p>" + LinkIDs(text, t.Resolver) + "</p>\n"
	return markup, len(markup) <= t.Limit
}

// isPlainLine starts with a letter, so it opens no block. None of its signs needs escaping or opens anything inline.
func isPlainLine(line string) bool {
	for i := range len(line) {
		c := line[i]
		isLetter := ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z')
		if !isLetter && (i == 0 || strings.IndexByte(" .,-0123456789;?()%/", c) < 0) {
			return false
		}
	}
	return line != "" && !strings.HasSuffix(line, " ")
}
