package read

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// noteWords lists the IDs in a file's text and name, whatever its format makes of them.
// Each must turn out to be declared, so a form that no reader knows cannot hide an item.
//
// Implements: DSN-ACCOUNT
func (s *scanner) noteWords(file *extract.File, text string) {
	// at holds the position of each ID among the file's words, or -1 for one that it surely declares.
	at := map[string]int{}
	for i := range file.Declarations {
		if d := &file.Declarations[i]; !d.Tentative && !d.Listed() && d.Group == 0 {
			at[d.Item.ID] = -1
		}
	}
	note := func(word extract.Word) {
		i, isNoted := at[word.ID]
		switch {
		case !isNoted:
			// A copy, so that the whole text need not be kept.
			word.ID = strings.Clone(word.ID)
			at[word.ID] = len(file.Words)
			file.Words = append(file.Words, word)
		case i >= 0 && word.Leads && !file.Words[i].Leads:
			file.Words[i].Line, file.Words[i].Leads = word.Line, true
		}
	}
	number := 0
	opensParagraph := true
	for line := range strings.Lines(text) {
		number++
		if s.vocabulary.MayCite(line) && !extract.Within(file.Off, number) {
			s.wordsIn(line, number, opensParagraph, extract.Within(file.Examples, number), note)
			notePlaceholders(file, line, number)
		}
		opensParagraph = strings.TrimSpace(line) == ""
	}
	if id, _ := s.ownIDs.InName(ident.Clean(strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path)))); id != "" {
		note(extract.Word{Target: extract.Target{ID: id}, Line: 1, InName: true})
	}
}

var (
	// leadIn matches what may stand before the first word of a line: signs, numbers and tags.
	leadIn = lazy.Regexp(`^(?:[^\pL<]|<[^<>]*>|<)*$`)
	idKey  = lazy.Regexp(`(?i)\bu?id\W*[:=]\W*$`)
)

func (s *scanner) wordsIn(line string, number int, opensParagraph, isExample bool, note func(extract.Word)) {
	line = strings.ReplaceAll(ident.Clean(line), `\_`, "_")
	for i, cited := range s.vocabulary.Mentions(marker.Line{Text: line}, extract.Mentioned) {
		if cited.Repo != "" || cited.Through != "" || !s.ownIDs.Matches(cited.ID) {
			continue
		}
		word := extract.Word{Target: cited.Target, Line: number}
		before, after, _ := strings.Cut(line, cited.ID)
		next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " *`"))
		opens := i == 0 && (opensParagraph || strings.TrimSpace(before) != "") && !unicode.IsLower(next) &&
			(!strings.ContainsFunc(before, unicode.IsLetter) || leadIn().MatchString(before))
		isSetOff := strings.HasPrefix(line, "#") || (strings.HasSuffix(before, "**") && next == ':') ||
			strings.HasSuffix(before, "**[") || (len(before) < 40 && idKey().MatchString(before))
		word.Leads = !isExample && (opens || isSetOff)
		note(word)
	}
}

var placeholder = lazy.Regexp(`\pL[\pL\d_-]*[-_](TB[ADC]\b|\?\?+)`)

// notePlaceholders notes the IDs whose number is left open, wherever they stand.
func notePlaceholders(file *extract.File, line string, number int) {
	if strings.Contains(line, "TB") || strings.Contains(line, "??") {
		for _, word := range placeholder().FindAllString(line, -1) {
			file.NearIDs = append(file.NearIDs, extract.NearID{Word: word, Line: number})
		}
	}
}
