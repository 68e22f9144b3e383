package syntax

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// Keywords are the words that mending never skips, so that it loses no import, no test and no declared name.
type Keywords struct{ declaring, others func() *lazy.Pattern }

// NewKeywords takes the words that declare the name after them, and those that import or make a test.
// Each is a regular expression, with spaces between them.
func NewKeywords(declaring, importing, testing string) Keywords {
	anyOf := func(words string) func() *lazy.Pattern {
		return lazy.Regexp("^(" + strings.Join(strings.Fields(words), "|") + ")$")
	}
	return Keywords{declaring: anyOf(declaring), others: anyOf(importing + " " + testing)}
}

// markLast says whether the last of some pieces that stand side by side is essential.
func (k Keywords) markLast(pieces []*piece, text string) {
	matches := func(words *lazy.Pattern, p *piece) bool { return p.kind == wordPiece && words.MatchString(p.In(text)) }
	last := pieces[len(pieces)-1]
	declares := matches(k.declaring(), last)
	last.isEssential = declares || matches(k.others(), last)
	if len(pieces) == 1 {
		return
	}
	previous := pieces[len(pieces)-2]
	switch {
	case matches(k.declaring(), previous) && declares:
		// In "fun interface" the first word only qualifies the second.
		previous.isEssential = false
	case matches(k.declaring(), previous),
		matches(k.others(), previous) && (last.kind == groupPiece || last.kind == literalPiece):
		last.isEssential = true
	}
}
