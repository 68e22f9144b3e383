package marker

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
)

// This file finds and words the typing mistakes that keep text from being a marker.

// longestName bounds the text that is taken for the name of a link.
const longestName = 40

// nearMiss finds a line that starts as a marker would, but for a slip in its name or its colon.
func (v *Vocabulary) nearMiss(line Line) (trace.Finding, bool) {
	text := strings.TrimLeft(line.Text, decoration+`\|`)
	if name, value, found := strings.Cut(text, ":"); found && len(name) < longestName {
		name = strings.Trim(name, decoration)
		if s := v.meantSpelling(name); s != nil {
			id := v.leadingTarget(value)
			return misspelling(line.Number, id, name, s.written), id != ""
		}
	}
	name, id := v.nameBeforeTarget(text)
	if id == "" || strings.HasPrefix(line.Text, "`") {
		return trace.Finding{}, false
	}
	s := v.spellingNamed(name)
	slip := v.meantSpelling(name)
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case s != nil && s.form == colon:
		// A wrapped sentence may happen to put "satisfies REQ-1" at the start of a line.
		return missingColon(line.Number, id, s), line.Break || unicode.IsUpper(first) || text != line.Text
	case s != nil && s.form != bare:
		return misspelling(line.Number, id, name, s.written), true
	case slip != nil && (slip.form == glued || slip.form == atSign):
		return misspelling(line.Number, id, name, slip.written), true
	}
	return trace.Finding{}, false
}

// nameBeforeTarget splits text that starts with a few words and then a target.
func (v *Vocabulary) nameBeforeTarget(text string) (name, id string) {
	previous := ' '
	for i, r := range text[:min(len(text), longestName)] {
		// The space may be lost, as in "@llrREQ-1".
		if i > 0 && (!unicode.IsLetter(r) || (unicode.IsUpper(r) && unicode.IsLower(previous))) {
			if id := v.leadingTarget(strings.TrimLeft(text[i:], decoration+":=;-–—>|")); id != "" {
				return text[:i], id
			}
		}
		previous = r
		if !unicode.IsLetter(r) && r != ' ' && r != '-' {
			break
		}
	}
	return "", ""
}

// misspeltListName finds a name that is nearly a link's, and heads the targets on the next line.
func (v *Vocabulary) misspeltListName(line, next Line) (trace.Finding, bool) {
	if len(line.Text) > longestName || strings.Count(line.Text, " ") > 2 || strings.HasSuffix(line.Text, ".") ||
		(!v.MayCite(next.Text) && !v.numberIDs) {
		return trace.Finding{}, false
	}
	id := v.leadingTarget(next.Text)
	if id == "" {
		return trace.Finding{}, false
	}
	name := strings.Trim(line.Text, decoration+":")
	if s := v.meantSpelling(name); s != nil && s.form == colon && v.isList(s, next.Text) {
		return misspelling(line.Number, id, name, s.written), true
	}
	return trace.Finding{}, false
}

// mistypedIDs reports the words of a title or a tag that are nearly IDs.
func (v *Vocabulary) mistypedIDs(line Line) []trace.Finding {
	var faults []trace.Finding
	for text := line.Text; text != ""; {
		text = ident.SkipSigns(text)
		if _, rest, isTarget := v.target(text); isTarget {
			text = rest
			continue
		}
		slip := cmp.Or(v.ids.Slip(text), v.ids.RunTogether(text))
		if slip != "" {
			faults = append(faults, Malformed(line.Number, slip))
		}
		text = text[max(len(slip), len(ident.Word(text))):]
	}
	return faults
}

// Malformed is the finding for a target that is no ID. It lacks its path.
func Malformed(line int, word string) trace.Finding {
	found := finding.At(codes.MalformedID, "", line, word,
		finding.KeyNoPattern.Say("%q is cited, but fits no ID pattern of the configuration", word),
		"correct the ID, or add its pattern under types, externals or siblings")
	found.Setting = finding.NewFamily(word)
	return found
}

func misspelling(line int, id, written, meant string) trace.Finding {
	found := finding.At(codes.MisspeltLink, "", line, id,
		finding.KeyNoLink.Say("%q is not a link, so %s is not linked", written, id),
		fmt.Sprintf("write %q, or add this spelling to the link's spellings", meant))
	found.Setting = finding.NewSpelling(written, meant)
	found.Slip = &trace.Slip{Written: written, Meant: strings.TrimSuffix(meant, ":")}
	return found
}

func noID(line int, name, fix string) trace.Finding {
	return finding.At(codes.UnreadableMarker, "", line, "", finding.KeyNoID.Say("%q names no ID", name), fix)
}

func missingColon(line int, id string, s *spelling) trace.Finding {
	return finding.At(codes.UnreadableMarker, "", line, id,
		finding.KeyNoColon.Say("this line reads like a link to %s, but lacks the colon", id),
		fmt.Sprintf("write %q, or reword the line if it is prose", s.written+" "+id))
}
