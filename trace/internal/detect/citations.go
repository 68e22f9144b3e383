package detect

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// citation is the IDs on a line, with the words before the first.
type citation struct {
	ids []string
	// spelling is as a configuration writes it, or "" for an ID in prose.
	spelling string
	// inComment is set where the line is plainly a comment or the title of a test.
	inComment bool
}

// isMarker reports whether the words before the IDs are plainly there to trace them.
func (c citation) isMarker() bool {
	return (isLinkWord(c.spelling) && !isBare(c.spelling)) || (isMarked(c.spelling) && !isMentionWord(c.spelling))
}

// isBare reports whether a spelling is only a word, which prose may have before an ID too.
func isBare(spelling string) bool { return !isMarked(spelling) && !strings.HasSuffix(spelling, ":") }

// isMarked reports whether a spelling has a form that prose does not: "@llr" or "Codes_".
func isMarked(spelling string) bool {
	return strings.HasPrefix(spelling, "@") || strings.HasSuffix(spelling, "_") || strings.HasSuffix(spelling, "(")
}

var (
	commentStart = lazy.Regexp(`^\s*(//+|/\*+|\*|#+|--|;+|%+|"""|'''|<!--|-\s|(it|test|describe)\()`)
	// Each of these takes the text before an ID.
	callBefore  = lazy.Regexp(`([@\[.]?)(\pL\w*)!?\s*\(\s*(?:[\w.]+\s*[,=]\s*)?[\[{]?\s*["']$`)
	wordBefore  = lazy.Regexp(`^[\s/*#;%"'<!_-]*(\pL+)\s+$`)
	gluedWord   = lazy.Regexp(`^(\p{Lu}\p{Ll}+_)\p{Lu}`)
	kiroNumber  = lazy.Regexp(`\b\d+\.\d+\b`)
	mentionsReq = lazy.Regexp(`(?i)req`)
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
		if '0' <= c && c <= '9' && i > 1 && line[i-2] == '-' {
			return true
		}
		if before == '-' && isCapital(c) && i > 1 && isCapital(line[i-2]) {
			return true
		}
	}
	return false
}

// lineSigns are what may open a line of a comment or a list.
const lineSigns = " \t/*#;%\"'<!_`-"

// readCitations reads text by the line and knows no language, which is enough to count spellings.
func (s *surveyor) readCitations(f *surveyed, text string) {
	const longestLine, longestLabel = 1000, 40
	f.labels = map[string]int{}
	// heading is the label on a line of its own, above the lines of its list.
	heading := ""
	// inRelation is set while one of StrictDoc's markers runs on from the line above.
	inRelation := false
	hasRelations := mayOpenRelation(text)
	for line := range strings.Lines(text) {
		isRelation := false
		if hasRelations {
			isRelation, inRelation = relationIn(line, inRelation)
		}
		if isRelation && rangeEnd().MatchString(line) {
			continue
		}
		if len(line) <= longestLine && mayHoldID(line) {
			if c := s.citationIn(line, heading); c.ids != nil {
				if isRelation {
					c.spelling = relationSpelling
				}
				// A line of a docstring has no sign, and unlike code no quotes or brackets.
				isProse := f.isSource && !strings.ContainsAny(line, `"'=(;{`)
				c.inComment = !f.isDocument && (isProse || commentStart().MatchString(line))
				f.citations = append(f.citations, c)
				continue
			}
		}
		heading = ""
		label, value, found := strings.Cut(line, ":")
		if !found {
			continue
		}
		label = strings.TrimLeft(label, lineSigns)
		switch {
		case label == "" || len(label) > longestLabel || strings.ContainsAny(label, "(=."):
		case strings.Trim(value, lineSigns+"\n") == "":
			heading = marker.TagBefore(label + ":")
		case unicode.IsUpper(rune(label[0])):
			f.labels[strings.Clone(strings.TrimRight(label, "*_"))+":"]++
		}
	}
}

// relationSpelling is what StrictDoc's markers count as: a built-in call,
// which also takes its link from the types and needs no spelling in a configuration.
const relationSpelling = "covers("

var (
	// relationStart matches a marker of StrictDoc's outside quotes, and captures what follows its bracket.
	relationStart = lazy.Regexp(`(?:^\s*(?:"""|''')|^|[^"'\x60])@(?:relation[({]|sdoc[(\[])(.*)`)
	// relationList matches a line that holds only a part of such a marker's list.
	relationList = lazy.Regexp(`^[\s/*#;%!-]*([\w./=-]+\s*,\s*)*([\w./=-]+\s*)?([)}].*)?\s*$`)
	rangeEnd     = lazy.Regexp(`scope=range_end|@sdoc\[/`)
)

func mayOpenRelation(text string) bool {
	return strings.Contains(text, "@relation") || strings.Contains(text, "@sdoc")
}

// relationIn reports whether a line holds a part of one of StrictDoc's markers, and whether that runs on below.
func relationIn(line string, isOpen bool) (isRelation, staysOpen bool) {
	if mayOpenRelation(line) {
		match := relationStart().FindStringSubmatch(line)
		return match != nil, match != nil && !strings.ContainsAny(match[1], ")}]")
	}
	isRelation = isOpen && relationList().MatchString(line)
	return isRelation, isRelation && !strings.ContainsAny(line, ")}")
}

func (s *surveyor) citationIn(line, heading string) (c citation) {
	line = qualifier().ReplaceAllString(ident.Clean(line), "$1")
	for at, id := range s.ids.All(line) {
		switch glued := gluedWord().FindString(id); {
		case c.ids != nil:
		case glued != "":
			c.spelling = id[:strings.IndexByte(id, '_')+1]
			id = id[len(c.spelling):]
		case strings.Trim(line[:at], lineSigns) == "":
			c.spelling = heading
		default:
			c.spelling = s.spellingBefore(line[:at])
		}
		c.ids = append(c.ids, strings.Clone(id))
	}
	if c.spelling != "" || !mentionsReq().MatchString(line) {
		return c
	}
	at := kiroNumber().FindStringIndex(line)
	if at != nil && mentionsReq().MatchString(line[:at[0]]) {
		if spelling := s.spellingBefore(line[:at[0]]); isLinkWord(spelling) {
			return citation{ids: []string{line[at[0]:at[1]]}, spelling: spelling}
		}
	}
	return c
}

// spellingBefore remembers the spellings that it finds, since a project writes the same few everywhere.
func (s *surveyor) spellingBefore(text string) string {
	if known, isKnown := s.spellings.Load(text); isKnown {
		return known.(string)
	}
	spelling := strings.Clone(findSpelling(text))
	if spelling != "" {
		s.spellings.Store(strings.Clone(text), spelling)
	}
	return spelling
}

func findSpelling(text string) string {
	if tag := marker.TagBefore(text); tag != "" {
		return tag
	}
	if match := callBefore().FindStringSubmatch(text); match != nil && (isLinkWord(match[2]) || strings.HasPrefix(strings.TrimSpace(text), "@")) {
		return match[2] + "("
	}
	if match := wordBefore().FindStringSubmatch(text); match != nil && isLinkWord(match[1]) {
		return match[1]
	}
	return ""
}

var linkWord = lazy.Regexp(`^(implement(s|ed)?|impl|satisf(y|ies)|verif(y|ies)|validates?|tests?|covers?|traces?|` +
	`traces? (to|up)|codes?|fulfil+s?|reali[sz]es|mitigates?|addresses|refines?|derive[sd] from|parents?|origin|` +
	`[lh]lr|srs|req|reqs|req id|requirements?|requirement ids?|requirements? (covered|tested|verified|implemented)|` +
	`(implements|validates|verifies|tests|covers) requirements?)$`)

// isLinkWord reports whether a spelling is one that people trace with.
func isLinkWord(spelling string) bool { return linkWord().MatchString(keyOf(spelling)) }

// isMentionWord reports whether a spelling is one that points at an ID without claiming anything.
func isMentionWord(spelling string) bool { return marker.OnlyMentions(keyOf(spelling)) }

func keyOf(spelling string) string { return words.Key(strings.TrimSuffix(spelling, "(")) }
