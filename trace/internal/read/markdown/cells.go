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

// column is what the head of a table says of one of its columns.
type column struct {
	name     string
	isChange bool
	isResult bool
	// In a table with results, isDetail is set for a detail of runs, and fitsLog for any column that a log may have.
	isDetail, fitsLog bool
}

func columnsOf(head []string) []column {
	hasResults := slices.ContainsFunc(head, func(name string) bool { return typed.IsResultColumn(plain(name)) })
	columns := make([]column, len(head))
	for i, name := range head {
		name = plain(name)
		columns[i] = column{
			name: name, isChange: isChange(name), isResult: typed.IsResultColumn(name),
			isDetail: hasResults && typed.IsRunDetail(name),
			fitsLog:  hasResults && isOwnLog([]string{"Run", "Result", name}),
		}
	}
	return columns
}

// continueRow adds the rows without an ID that carry a row on.
func (d *document) continueRow(s *section) {
	if s.Row == nil {
		return
	}
	for _, l := range s.body {
		if l.row == nil {
			continue
		}
		if l.laterID > 0 {
			l = withIDFirst(l)
		}
		s.Row.Continued++
		d.addCells(s.Row, l)
	}
}

// addCells adds what a line of a table says besides its ID, its number and its run.
func (d *document) addCells(to *extract.TableRow, l *line) {
	result := slices.IndexFunc(l.head, func(c column) bool { return c.isResult })
	isRun := result >= 0 && typed.IsResult(plain(l.cells[result]))
	first := 1
	if l.isNumbered {
		first = 2
	}
	to.Cells = slices.Grow(to.Cells, len(l.cells)-first)
	for i := first; i < len(l.cells); i++ {
		column := l.head[i]
		text := plain(l.cells[i])
		label, cited, hasLabel := strings.Cut(text, ":")
		switch {
		case l.written[i] == "", column.isDetail:
		case column.isResult && typed.IsResult(text):
		case isRun && !column.isResult && (column.fitsLog || typed.IsDay(text)):
		case column.isChange:
			to.Change += text + " "
		case hasLabel && isChange(label) && requestList().MatchString(cited):
			to.Change += cited + " "
		default:
			to.Cells = append(to.Cells, extract.Cell{
				Cell:  trace.Cell{Row: to.Continued, Column: column.name, Text: l.written[i]},
				Plain: text, OnlyPoints: !strings.Contains(l.written[i], "![") && d.onlyPoints(text),
			})
		}
	}
}

// onlyPoints reports whether a cell holds nothing but IDs, ranges of them, paths and the names of tests.
func (d *document) onlyPoints(text string) bool {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;()–—", r) }
	followsName := false
	for word := range strings.FieldsFuncSeq(text, isGap) {
		joins := word == "-" || (followsName && (word == "to" || word == "and"))
		followsName = !joins
		if !joins && !d.isID(word) && !isCodeName(word) {
			return false
		}
	}
	return true
}

func isCodeName(word string) bool {
	// Most words of prose are ruled out without the pattern, which is slow.
	return (strings.ContainsAny(word, "./:") || strings.Contains(word, "est")) && codeName().MatchString(word)
}

// isID reports whether a word is an ID, after any sibling or folder. A bare number may as well be a value.
func (d *document) isID(word string) bool {
	word = strings.TrimFunc(word[strings.LastIndexAny(word, ":/")+1:], func(r rune) bool { return !ident.IsWordRune(r) })
	first, _, _ := strings.Cut(word, "..")
	return strings.ContainsFunc(first, unicode.IsLetter) && d.vocabulary.IDs().Matches(first)
}
