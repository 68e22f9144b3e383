package report

import (
	"regexp"
	"strings"
)

// setting says how much the space before a word matters.
type setting int

const (
	inProse setting = iota
	// inCodeSpan is where it matters whether there is a space, but not how wide it is.
	inCodeSpan
	inCodeBlock
)

var (
	fenceStart = regexp.MustCompile("^[ \t>]*(?:[-*+] +)?(```+[^`]*$|~~~+)")
	listEntry  = regexp.MustCompile(`^\s*(?:[-*+]|\d+[.)])\s`)
	lineEnd    = regexp.MustCompile(`[ \t\r]+\n`)
)

// settingsOf returns the setting of each word of some Markdown.
func settingsOf(text string) []setting {
	var settings []setting
	var blocks codeBlocks
	for line := range strings.Lines(text) {
		isCode := blocks.holds(line)
		current := inProse
		if isCode {
			current = inCodeBlock
		}
		for _, word := range token.FindAllString(line, -1) {
			settings = append(settings, current)
			switch {
			case isCode || !strings.HasSuffix(word, "`"):
			case current == inProse:
				current = inCodeSpan
			default:
				current = inProse
			}
		}
	}
	return settings
}

// codeBlocks follows the lines of some Markdown in and out of fenced and indented code.
type codeBlocks struct {
	fence string
	// inParagraph and inList are set where an indented line carries on what is above it.
	inParagraph, inList bool
}

func (b *codeBlocks) holds(line string) bool {
	bare := strings.Trim(line, " \t\r\n>")
	isIndented := strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")
	switch {
	case b.fence != "":
		if strings.HasPrefix(bare, b.fence) && strings.Trim(bare, b.fence[:1]) == "" {
			b.fence = ""
		}
		return true
	case bare == "":
		b.inParagraph = false
	case isIndented && !b.inParagraph && !b.inList:
		return true
	case fenceStart.MatchString(line):
		opening := fenceStart.FindStringSubmatch(line)[1]
		b.fence = strings.TrimSuffix(opening, strings.TrimLeft(opening, opening[:1]))
		b.inParagraph = false
	default:
		b.inList = listEntry.MatchString(line) || (b.inList && (b.inParagraph || line[0] == ' ' || isIndented))
		b.inParagraph = true
	}
	return false
}

// respaced returns the edits for a run of words that both texts have: it is kept, but for changed spaces in code.
func respaced(old, now []string, settings []setting) []Edit {
	var edits []Edit
	var kept strings.Builder
	add := func(kind EditKind, text string) {
		if text != "" {
			edits = append(edits, Edit{kind, text})
		}
	}
	for i, word := range now {
		was, is := spaceBefore(old[i]), spaceBefore(word)
		// The space after a changed word belongs to that change, unless it is the next line's indentation.
		isOwn := i > 0 || (strings.Contains(was, "\n") && strings.Contains(is, "\n"))
		if isOwn && settings[i].tellsApart(was, is) {
			add(Kept, kept.String())
			add(Deleted, was)
			add(Inserted, is)
			kept.Reset()
			word = word[len(is):]
		}
		kept.WriteString(word)
	}
	add(Kept, kept.String())
	return edits
}

func (s setting) tellsApart(was, is string) bool {
	if s == inProse || was == is {
		return false
	}
	if s == inCodeSpan {
		return was == "" || is == ""
	}
	return lineEnd.ReplaceAllString(was, "\n") != lineEnd.ReplaceAllString(is, "\n")
}

func spaceBefore(word string) string {
	return word[:len(word)-len(strings.TrimLeft(word, " \t\n\f\r"))]
}

// Spelled gives a change of spacing signs that can be seen. Any other edit stays as it is.
func (e Edit) Spelled() Edit {
	if e.Kind == Kept || spaceBefore(e.Text) != e.Text {
		return e
	}
	signs := strings.NewReplacer(" ", "·", "\t", "→", "\n", "↵").Replace(e.Text)
	if strings.Contains(e.Text, "\n") {
		signs = "\n" + signs
	}
	return Edit{e.Kind, signs}
}
