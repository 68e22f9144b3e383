package markdown

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/typed"
	"github.com/tracemark/tracemark/trace/words"
)

// CellPlaces lists the rows of which Canonical drops more than the first bar: empty cells, or a ">" that opens a cell.
func (e *Extractor) CellPlaces(text string) string {
	if !opensEmpty().MatchString(text) {
		return ""
	}
	// The comment keeps a rule at the top from being read as front matter.
	d := e.parse("", "<!---->\n\n"+text)
	var places []string
	position := 0
	for i := range d.lines {
		l := &d.lines[i]
		content := strings.TrimLeft(l.raw, " \t>|")
		if l.kind != rowLine || content == "" || isChange(l.cells[0]) {
			continue
		}
		position++
		_, dropped, _ := strings.Cut(strings.TrimSuffix(l.raw, content), "|")
		if signs := strings.Join(strings.Fields(dropped), ""); signs != "" {
			places = append(places, fmt.Sprint(position, signs))
		}
	}
	return strings.Join(places, " ")
}

var (
	opensEmpty = lazy.Regexp(`(?m)^[ \t>]*\|[ \t]*[|>]`)
	// requestList matches the plain text of a cell that holds nothing but the IDs of requests.
	requestList = lazy.Regexp(`^(?:[\s,;.\x60–—-]|\band\b|` + config.RequestIDPattern + `)*$`)
	// codeName matches a file with an extension, a folder with its slash, and the name of a test.
	codeName = lazy.Regexp(`^(?:[\w@./-]*\pL[\w-]*\.[a-z]\w*(?:[:#]\S*)?|[\w@./-]+/|\S*\w::\w\S*|` +
		`(?:[\w.]+\.)?[Tt]est[_A-Z]\S*|[\w.]+(?:_test|Tests?)(?:[.#]\w+)?)$`)
)

func isChange(name string) bool { return words.Same(plain(name), "Change") }

// isEvidenceColumn reports whether a column of a table holds results, or their details.
func isEvidenceColumn(head []string, column int) bool {
	isResult := func(name string) bool { return typed.IsResultColumn(plain(name)) }
	return slices.ContainsFunc(head, isResult) && (isResult(head[column]) || typed.IsRunDetail(plain(head[column])))
}

// continueRow adds the rows without an ID that carry a row on.
func (d *document) continueRow(s *section) {
	if s.Row == nil {
		return
	}
	for _, l := range s.body {
		s.Row.Continued++
		d.addCells(s.Row, l)
	}
}

// addCells adds what a line of a table says besides its ID, its number and its run.
func (d *document) addCells(to *extract.TableRow, l *line) {
	result := slices.IndexFunc(l.columns, func(name string) bool { return typed.IsResultColumn(plain(name)) })
	isRun := result >= 0 && typed.IsResult(plain(l.cells[result]))
	first := 1
	if l.isNumbered {
		first = 2
	}
	for column := first; column < len(l.cells); column++ {
		name := plain(l.columns[column])
		text := plain(l.cells[column])
		label, cited, hasLabel := strings.Cut(text, ":")
		switch {
		case l.written[column] == "":
		case isChange(name):
			to.Change += text + " "
		case hasLabel && isChange(label) && requestList().MatchString(cited):
			to.Change += cited + " "
		case result >= 0 && typed.IsRunDetail(name):
		case isRun && (isLogColumn(name) || (text != "" && typed.DateIn(text) == text)):
		default:
			to.Cells = append(to.Cells, extract.Cell{
				Cell:  trace.Cell{Row: to.Continued, Column: name, Text: l.written[column]},
				Plain: text, OnlyPoints: !strings.Contains(l.written[column], "![") && d.onlyPoints(text),
			})
		}
	}
}

// isLogColumn reports whether a table that holds nothing but runs may have a column of that name.
func isLogColumn(name string) bool { return isOwnLog([]string{"Run", "Result", name}) }

// onlyPoints reports whether a cell holds nothing but IDs, ranges of them, paths and the names of tests.
func (d *document) onlyPoints(text string) bool {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;()–—", r) }
	followsName := false
	for word := range strings.FieldsFuncSeq(text, isGap) {
		joins := word == "-" || (followsName && (word == "to" || word == "and"))
		followsName = !joins
		if !joins && !d.isID(word) && !codeName().MatchString(word) {
			return false
		}
	}
	return true
}

// isID reports whether a word is an ID, after any sibling or folder. A bare number may as well be a value.
func (d *document) isID(word string) bool {
	word = strings.TrimFunc(word[strings.LastIndexAny(word, ":/")+1:], func(r rune) bool { return !ident.IsWordRune(r) })
	first, _, _ := strings.Cut(word, "..")
	return strings.ContainsFunc(first, unicode.IsLetter) && d.vocabulary.IDs().Matches(first)
}
