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
func (d *Documents) noteWords(file *extract.File, text string) {
	// at holds the position of each ID among the file's words, or -1 for one that it surely declares.
	at := map[string]int{}
	for i := range file.Declarations {
		if found := &file.Declarations[i]; !found.Tentative && !found.Listed() && found.Group == 0 {
			at[found.Item.ID] = -1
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
	line := textLine{opensParagraph: true}
	inMarkdownExample := false
	for written := range strings.Lines(text) {
		line.number++
		line.text = written
		line.inBlock = extract.Within(file.Examples, line.number)
		line.inDoubt = extract.Within(file.Doubtful, line.number)
		inMarkdownExample = line.inBlock && (inMarkdownExample || opensMarkdown(written))
		if !inMarkdownExample && d.vocabulary.MayCite(written) && !extract.Within(file.Off, line.number) {
			d.wordsIn(line, note)
			notePlaceholders(file, line)
		}
		line.opensParagraph = strings.TrimSpace(written) == ""
	}
	if id, _ := d.ownIDs.InName(ident.Clean(strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path)))); id != "" {
		note(extract.Word{Target: extract.Target{ID: id}, Line: 1, InName: true})
	}
}

// textLine is a line of a file as it is written.
type textLine struct {
	text   string
	number int
	// inBlock is set in a block of code or a comment, and inDoubt instead in one that may not be meant.
	inBlock, inDoubt bool
	opensParagraph   bool
}

// opensMarkdown reports whether a line opens a fence that says it holds Markdown.
func opensMarkdown(line string) bool {
	kind := strings.Trim(line, " >`~\n")
	return kind == "markdown" || kind == "md"
}

var (
	// quotedForm matches what stands before an ID in a heading, in bold, in a row or in a code span.
	quotedForm = lazy.Regexp("^(<!--)?[\\s>*+-]*(#+ |\\*\\*|\\||`|<t[rd]\\b)")
	// leadIn matches what may stand before the first word of a line: signs, numbers and tags.
	leadIn = lazy.Regexp(`^(?:[^\pL<]|<[^<>]*>|<)*$`)
	idKey  = lazy.Regexp(`(?i)\bu?id\W*[:=]\W*$`)
)

// wordsIn passes over an example: a line in a block that only shows how an item or a link is written.
func (d *Documents) wordsIn(line textLine, note func(extract.Word)) {
	text := strings.ReplaceAll(ident.Clean(line.text), `\_`, "_")
	marked := []marker.Line{{Text: strings.TrimSpace(text)}}
	if line.inBlock && (quotedForm().MatchString(text) || len(d.vocabulary.Comment(marked).Citations) > 0) {
		return
	}
	for i, cited := range d.vocabulary.Mentions(marked[0], extract.Mentioned) {
		if cited.Repo != "" || cited.Through != "" || !d.ownIDs.Matches(cited.ID) {
			continue
		}
		before, after, _ := strings.Cut(text, cited.ID)
		next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " *`"))
		opens := i == 0 && (line.opensParagraph || strings.TrimSpace(before) != "") && !unicode.IsLower(next) &&
			(!strings.ContainsFunc(before, unicode.IsLetter) || leadIn().MatchString(before))
		isSetOff := strings.HasPrefix(text, "#") || (strings.HasSuffix(before, "**") && next == ':') ||
			strings.HasSuffix(before, "**[") || (len(before) < 40 && idKey().MatchString(before))
		leads := (opens || isSetOff) && !line.inBlock && !line.inDoubt
		note(extract.Word{Target: cited.Target, Line: line.number, Leads: leads})
	}
}

var placeholder = lazy.Regexp(`\pL[\pL\d_-]*[-_](TB[ADC]\b|\?\?+)`)

// notePlaceholders notes the IDs whose number is left open.
func notePlaceholders(file *extract.File, line textLine) {
	if !line.inBlock && (strings.Contains(line.text, "TB") || strings.Contains(line.text, "??")) {
		for _, word := range placeholder().FindAllString(line.text, -1) {
			file.NearIDs = append(file.NearIDs, extract.NearID{Word: word, Line: line.number})
		}
	}
}
