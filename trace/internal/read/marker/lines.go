package marker

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// Line is one line of a document or a comment, without its markup and through ident.Clean.
// Backticks stay, because a marker inside them is an example.
type Line struct {
	Number int
	Text   string
	// Indent orders lines by how deeply they are nested.
	Indent int
	// Bullet is set on the first line of a list entry.
	Bullet bool
	// Numbered is set if that list is numbered, as steps and definitions are and fields are not.
	Numbered bool
	// Break is set on the first line of a paragraph.
	Break bool
}

// Fields reads the markers in the lines of a document, where a link's field may be left blank.
func (v *Vocabulary) Fields(lines []Line) extract.Markers { return v.read(lines, true) }

// Comment reads the markers in the lines of a comment, with those of OpenFastTrace, tracey and StrictDoc.
func (v *Vocabulary) Comment(lines []Line) extract.Markers {
	relations, lines := v.Relations(lines)
	markers := v.read(lines, false)
	markers.Add(v.Tags(lines))
	for _, relation := range relations {
		markers.Add(relation.Markers)
	}
	return markers
}

// Tags reads only the tags of OpenFastTrace and tracey.
func (v *Vocabulary) Tags(lines []Line) extract.Markers {
	var markers extract.Markers
	for _, line := range lines {
		if v.readsTags {
			markers.Add(v.readTags(line))
		}
		if v.readsTracey {
			markers.Add(readTracey(line))
		}
	}
	return markers
}

// Value reads a table cell or a front-matter value that goes by name.
func (v *Vocabulary) Value(name string, lines []Line) extract.Markers {
	if len(lines) == 0 {
		return extract.Markers{}
	}
	s := v.spellingNamed(name)
	if s == nil {
		var markers extract.Markers
		unsigned := strings.TrimLeftFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
		if meant := cmp.Or(v.meantSpelling(name), v.spellingNamed(unsigned)); meant != nil {
			if id := v.leadingTarget(lines[0].Text); id != "" {
				markers.AddFault(misspelling(lines[0].Number, id, name, strings.TrimSuffix(meant.written, ":")))
			}
		}
		return markers
	}
	if s.isForeign && !v.LeadsWithID(lines[0].Text) {
		return extract.Markers{}
	}
	targets := v.newTargetList(s)
	for _, line := range lines {
		targets.readEntry(line.Number, line.Text)
	}
	return targets.result(lines[0].Number, true)
}

func (v *Vocabulary) read(lines []Line, inDocument bool) extract.Markers {
	var markers extract.Markers
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if i+1 < len(lines) {
			if fault, found := v.misspeltListName(line, lines[i+1]); found {
				markers.AddFault(fault)
			}
		}
		if !v.MayCite(line.Text) && !v.numberIDs {
			continue
		}
		keywords := v.keywords(line.Text)
		if len(keywords) == 0 {
			markers.Add(v.unmarked(lines[max(i-1, 0):i+1], inDocument))
		}
		for n, k := range keywords[:max(len(keywords)-1, 0)] {
			targets := v.newTargetList(k.spelling)
			targets.readLine(line.Number, line.Text[k.value:keywords[n+1].start])
			markers.Add(v.claimed(targets.Markers, line, k, inDocument))
		}
		if len(keywords) > 0 {
			last, taken := v.readLast(keywords[len(keywords)-1], lines[i:], inDocument)
			markers.Add(last)
			i += taken
		}
	}
	return markers
}

// readLast reads the last marker on the first of lines, and counts the further lines that it takes.
func (v *Vocabulary) readLast(k keyword, lines []Line, inDocument bool) (markers extract.Markers, taken int) {
	line := lines[0]
	if k.isForeign && line.Text[k.value:] == "" && (len(lines) == 1 || !v.LeadsWithID(lines[1].Text)) {
		return markers, 0
	}
	targets := v.newTargetList(k.spelling)
	targets.readLine(line.Number, line.Text[k.value:])
	taken = v.continueList(targets, line, lines[1:])
	if !targets.Empty() || (!line.Numbered && !k.isOnlyName) {
		markers = v.claimed(targets.result(line.Number, inDocument), line, k, inDocument)
	}
	return markers, taken
}

// unmarked looks into the last of one or two lines, which holds no marker, for one that was meant.
func (v *Vocabulary) unmarked(lines []Line, inDocument bool) extract.Markers {
	var markers extract.Markers
	if fault, found := v.nearMiss(lines[len(lines)-1]); found {
		markers.AddFault(fault)
	} else if !inDocument {
		markers.Tags = v.unknownTags(lines)
	}
	return markers
}

// continueList feeds a list the lines that carry it on, wrapped or as entries
// below its first line, and returns how many those are.
func (v *Vocabulary) continueList(targets *targetList, first Line, lines []Line) int {
	headsList := targets.wantsMore && targets.Empty()
	for n, line := range lines {
		if entry, unspaced := strings.CutPrefix(line.Text, "-"); unspaced && v.LeadsWithID(entry) {
			line.Text = entry
			line.Bullet = true
		}
		nested := line.Indent > first.Indent
		isList := v.isList(targets.spelling, line.Text)
		opensValue := headsList && n == 0 && (isList || v.leadsWithBrokenID(line.Text))
		switch {
		case len(v.keywords(line.Text)) > 0:
			return n
		case headsList && line.Text != "" && strings.Trim(line.Text, "-=") == "":
			// The line only underlines the name of the link.
		case line.Bullet && v.isEntry(first, line, headsList, isList ||
			(headsList && targets.looksLikeTarget(line.Text))):
			targets.readEntry(line.Number, line.Text)
		case line.Bullet, line.Break && !opensValue:
			return n
		case isList, headsList && v.LeadsWithID(line.Text):
			targets.readEntry(line.Number, line.Text)
		case targets.wantsMore && !IsFieldLine(line.Text):
			targets.readLine(line.Number, line.Text)
		case !headsList || !nested:
			return n
		}
	}
	return len(lines)
}

// isEntry reports whether a list entry belongs to the marker on the first line.
// headsList is set if that line has no targets of its own.
func (v *Vocabulary) isEntry(first, entry Line, headsList, isList bool) bool {
	below := !first.Bullet || entry.Indent > first.Indent
	switch {
	case isList:
		return headsList || below
	case headsList:
		return below && (v.LeadsWithID(entry.Text) || !IsFieldLine(entry.Text))
	}
	return below && first.Bullet && v.LeadsWithID(entry.Text)
}

// isList reports whether text holds only targets, sound or malformed.
func (v *Vocabulary) isList(s *spelling, text string) bool {
	word := ident.Word(strings.TrimLeft(text, decoration+"[(,;&:"))
	if !s.citesCode && word != "and" && !strings.ContainsFunc(word, unicode.IsDigit) &&
		!v.LeadsWithID(strings.TrimLeft(text, ",;&")) {
		return false
	}
	trial := v.newTargetList(s)
	trial.readLine(0, text)
	return !trial.Empty() && !trial.hasProse
}

// IsFieldLine reports whether text has the form "Key: value".
func IsFieldLine(text string) bool {
	_, _, ok := CutField(text)
	return ok
}

// CutField splits a "Key: value" line. A key is up to four words.
func CutField(text string) (key, value string, ok bool) {
	key, value, found := strings.Cut(text, ":")
	if !found || len(key) > 48 || strings.HasPrefix(value, "//") || strings.Count(key, "`")%2 == 1 {
		return "", "", false
	}
	key = strings.Trim(key, " *_`")
	inKey := func(r rune) bool { return ident.IsWordRune(r) || strings.ContainsRune(" -_/", r) }
	startsWithLetter := strings.IndexFunc(key, unicode.IsLetter) == 0
	if !startsWithLetter || strings.TrimFunc(key, inKey) != "" || strings.Count(key, " ") > 3 {
		return "", "", false
	}
	return key, strings.TrimSpace(strings.TrimPrefix(value, "**")), true
}

// Mentions returns every ID and range in prose.
func (v *Vocabulary) Mentions(line Line, manner extract.Manner) []extract.Citation {
	var citations []extract.Citation
	afterLabel := false
	for text := line.Text; text != ""; {
		text = ident.SkipSigns(text)
		t, rest, ok := v.target(text)
		if !ok && afterLabel {
			t, rest, ok = v.number(text)
		}
		if ok {
			citations = append(citations, extract.Citation{Target: t, Line: line.Number, Manner: manner})
			afterLabel = afterLabel && strings.HasPrefix(rest, ",")
			text = rest
			continue
		}
		word := ident.Word(text)
		switch strings.ToLower(word) {
		case "requirement", "requirements", "req", "reqs":
			afterLabel = v.numberIDs
		default:
			afterLabel = false
		}
		text = text[len(word):]
	}
	return citations
}

// Title reads the IDs in the title of a test, and reports the words that are nearly IDs.
func (v *Vocabulary) Title(number int, title string) extract.Markers {
	var markers extract.Markers
	relations, rest := v.Relations([]Line{{Number: number, Text: ident.Clean(title)}})
	for _, relation := range relations {
		markers.Add(relation.Markers)
	}
	for _, line := range rest {
		markers.Add(v.titleIDs(line))
	}
	return markers
}

func (v *Vocabulary) titleIDs(line Line) extract.Markers {
	markers := extract.Markers{Faults: v.mistypedIDs(line)}
	if !v.MayCite(line.Text) || v.isToDo(line) {
		return markers
	}
	if marked := v.Comment([]Line{line}).Citations; len(marked) > 0 && marked[0].Spelling != "" {
		markers.Citations = slices.Concat(marked, v.Mentions(line, extract.Mentioned))
	} else {
		markers.Citations = v.Mentions(line, extract.Marked)
	}
	return markers
}
