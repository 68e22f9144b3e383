package detect

import (
	"strings"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/words"
)

// citation is the first ID on a line, with the words before it.
type citation struct {
	id string
	// spelling is as a configuration writes it, or "" for an ID in prose.
	spelling string
	// others holds the further IDs on the line.
	others []string
	// inComment is set where the line is plainly a comment.
	inComment bool
}

var (
	commentStart = lazy.Regexp(`^\s*(//+|/\*+|\*|#+|--|;+|%+|"""|'''|<!--|-\s)`)
	// Each of these takes the text before an ID.
	colonBefore = lazy.Regexp(`(?:^[\s/*#;%"'<!_-]*|[.)]\s+)(@?\pL+(?:[ -]\pL+){0,2})[*_]*\s*:[\s*_\x60\["'(]*(?:[Rr]equirements?\s+)?$`)
	sigilBefore = lazy.Regexp(`(?:^|[\s*/#{])([@\\]\pL+)[\s{\[]+$`)
	callBefore  = lazy.Regexp(`([@\[.]?)(\pL\w*)!?\s*\(\s*(?:[\w.]+\s*[,=]\s*)?[\[{]?\s*["']$`)
	wordBefore  = lazy.Regexp(`^[\s/*#;%"'<!_-]*(\pL+)\s+$`)
	gluedWord   = lazy.Regexp(`^(\p{Lu}\p{Ll}+_)\p{Lu}`)
	kiroNumber  = lazy.Regexp(`\b\d+\.\d+\b`)
	// qualifier is the "3c-" of "3c-FR-001".
	qualifier = lazy.Regexp(`\b\d+\pL?-(\p{Lu}+-\d)`)
)

// mayHoldID passes over most lines quickly. It looks for a digit after a joiner or a capital, or a hyphen between capitals.
func mayHoldID(line string) bool {
	isCapital := func(c byte) bool { return 'A' <= c && c <= 'Z' }
	for i := 1; i < len(line); i++ {
		before, c := line[i-1], line[i]
		if '0' <= c && c <= '9' && (isCapital(before) || before >= utf8.RuneSelf || strings.IndexByte("-_~.", before) >= 0) {
			return true
		}
		if before == '-' && isCapital(c) && i > 1 && isCapital(line[i-2]) {
			return true
		}
	}
	return false
}

// citationsIn reads text by the line and knows no language, which is enough to count spellings.
func (s *survey) citationsIn(text string, isSource bool) []citation {
	var citations []citation
	for line := range strings.Lines(text) {
		const longestLine = 1000
		if len(line) > longestLine || !mayHoldID(line) {
			continue
		}
		line = qualifier().ReplaceAllString(ident.Clean(line), "$1")
		c := citation{inComment: isSource && commentStart().MatchString(line)}
		for at, id := range s.ids.All(line) {
			if c.id != "" {
				c.others = append(c.others, id)
			} else if glued := gluedWord().FindStringSubmatch(id); glued != nil {
				c.id, c.spelling = id[len(glued[1]):], glued[1]
			} else {
				c.id, c.spelling = id, spellingBefore(line[:at])
			}
		}
		if at := kiroNumber().FindStringIndex(line); at != nil && c.spelling == "" && strings.Contains(strings.ToLower(line[:at[0]]), "req") {
			if spelling := spellingBefore(line[:at[0]]); isLinkWord(spelling) {
				c.id, c.spelling = line[at[0]:at[1]], spelling
			}
		}
		if c.id != "" {
			citations = append(citations, c)
		}
	}
	return citations
}

func spellingBefore(text string) string {
	if match := colonBefore().FindStringSubmatch(text); match != nil {
		return match[1] + ":"
	}
	if match := sigilBefore().FindStringSubmatch(text); match != nil {
		return match[1]
	}
	if match := callBefore().FindStringSubmatch(text); match != nil && (isLinkWord(match[2]) || strings.HasPrefix(strings.TrimSpace(text), "@")) {
		return match[2] + "("
	}
	if match := wordBefore().FindStringSubmatch(text); match != nil && isLinkWord(match[1]) {
		return match[1]
	}
	return ""
}

var (
	linkWord = lazy.Regexp(`^(implement(s|ed)?|impl|satisf(y|ies)|verif(y|ies)|validates?|tests?|covers?|traces?|traces to|trace to|codes?|` +
		`fulfil+s?|realis?z?es|mitigates?|addresses|refines?|derive[sd] from|parents?|origin|[lh]lr|srs|req|reqs|req id|` +
		`requirements?|requirement ids?|requirements? (covered|tested|verified|implemented)|(implements|validates|verifies|tests|covers) requirements?)$`)
	mentionWord = lazy.Regexp(`^(see|see also|note|notes|todo|fixme|xxx|hack|ref|refs|(cross )?references?|traceability|related|relates to|related \w+|example|examples|` +
		`e g|id|task|tasks|per|cf|supersede[sd]( by)?|replace[sd]( by)?|conflicts( with)?|blocks|rationale|description|comment|title|name|` +
		`link|param|returns?|throws|raises|deprecated|since|brief|warning|security|issue|bug|fixes|parametrize|skip|skipif|xfail|given|when|then)$`)
)

// isLinkWord reports whether a spelling is one that people trace with.
func isLinkWord(spelling string) bool { return linkWord().MatchString(keyOf(spelling)) }

// isMentionWord reports whether a spelling is one that points at an ID without claiming anything.
func isMentionWord(spelling string) bool { return mentionWord().MatchString(keyOf(spelling)) }

func keyOf(spelling string) string { return words.Key(strings.TrimSuffix(spelling, "(")) }
