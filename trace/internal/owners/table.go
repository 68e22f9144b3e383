// Package owners reads who owns which files: a Markdown table of modules, and
// CODEOWNERS as GitHub and GitLab document it.
package owners

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	table "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
)

// Table is the rows of every ownership table in a document.
type Table struct {
	Modules []*Module
	// Faults says which rows were not read, and why.
	Faults []string
}

// Module is one row.
type Module struct {
	// Name is the row's paths, as written.
	Name               string
	Primary, Secondary []string
	paths              []modulePath
}

type modulePath struct {
	globs config.Globs
	// length is how much of a path it spells out.
	length int
}

// ParseTable reads the tables that have the columns Module and Primary. It fails if there is none.
func ParseTable(document string) (*Table, error) {
	t := &Table{}
	if err := t.addTables([]byte(document), true); err != nil {
		return nil, err
	}
	if len(t.Modules) == 0 {
		return nil, errors.New("it has no table with rows under the columns Module and Primary")
	}
	return t, nil
}

// header is that of a table.
type header struct {
	columns []string
	// line is as it is written.
	line string
}

func headerOf(node ast.Node, source []byte) (h header) {
	for cell := node.FirstChild(); cell != nil; cell = cell.NextSibling() {
		first, _, _ := strings.Cut(strings.ToLower(plainText(cell, source)), " ")
		h.columns = append(h.columns, strings.TrimSuffix(first, "s"))
		if h.line == "" && cell.Lines().Len() > 0 {
			start := bytes.LastIndexByte(source[:cell.Lines().At(0).Start], '\n') + 1
			line, _, _ := bytes.Cut(source[start:], []byte("\n"))
			h.line = strings.Trim(string(line), "> \t")
		}
	}
	return h
}

func (h header) isOfOwners() bool {
	return slices.Contains(h.columns, "module") && slices.Contains(h.columns, "primary")
}

// addTables also takes, if withLooseRows is set, the rows that a blank line, a comment or a heading parts from
// the table above them. Markdown shows those as text, but their author means them.
func (t *Table) addTables(source []byte, withLooseRows bool) error {
	root, err := limit.NewMarkdown().Parse(source)
	if err != nil {
		return err
	}
	var above header
	return ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch {
		case !entering:
		case node.Kind() == table.KindTableHeader:
			above = headerOf(node, source)
			return ast.WalkSkipChildren, nil
		case !above.isOfOwners():
		case node.Kind() == table.KindTableRow:
			t.addRow(node, above.columns, source)
			return ast.WalkSkipChildren, nil
		case withLooseRows && node.Type() == ast.TypeBlock && node.Kind() != ast.KindFencedCodeBlock:
			if rows := above.looseRows(node, source); rows != "" {
				rule := strings.Repeat("|-", len(above.columns))
				return ast.WalkContinue, t.addTables([]byte(above.line+"\n"+rule+"|\n"+rows), false)
			}
		}
		return ast.WalkContinue, nil
	})
}

var (
	htmlComment = lazy.Regexp(`(?s)<!--.*?(-->|$)`)
	tableRule   = lazy.Regexp(`^[|:\s-]*$`)
)

// looseRows returns the lines of a block that start with a bar, or that have as many bars as the header.
func (h header) looseRows(block ast.Node, source []byte) string {
	var rows strings.Builder
	text := htmlComment().ReplaceAllString(string(block.Lines().Value(source)), "")
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		isRow := strings.HasPrefix(line, "|") || strings.Count(line, "|") == strings.Count(h.line, "|")
		if isRow && line != h.line && !tableRule().MatchString(line) {
			rows.WriteString(line + "\n")
		}
	}
	return rows.String()
}

func (t *Table) addRow(row ast.Node, columns []string, source []byte) {
	m := &Module{}
	var written []string
	for i, cell := 0, row.FirstChild(); cell != nil; i, cell = i+1, cell.NextSibling() {
		switch columns[i] {
		case "module":
			written = append(written, pathsIn(cell, source)...)
		case "primary":
			m.Primary = append(m.Primary, namesIn(plainText(cell, source))...)
		case "secondary":
			m.Secondary = append(m.Secondary, namesIn(plainText(cell, source))...)
		}
	}
	if len(written) == 0 && len(m.Primary)+len(m.Secondary) > 0 {
		names := strings.Join(slices.Concat(m.Primary, m.Secondary), ", ")
		t.Faults = append(t.Faults, fmt.Sprintf("the row of %s names no module", names))
	}
	for _, pattern := range written {
		glob, err := config.ParseGlob(pattern)
		if err != nil {
			t.Faults = append(t.Faults, fmt.Sprintf("the module %q is not a usable path: %v", pattern, err))
			continue
		}
		m.paths = append(m.paths, modulePath{config.Globs{glob}, len(strings.Trim(strings.ReplaceAll(pattern, "*", ""), "./"))})
	}
	m.Name = strings.Join(written, ", ")
	if i := slices.IndexFunc(t.Modules, func(other *Module) bool { return other.Name == m.Name }); i >= 0 {
		first := t.Modules[i]
		first.Primary, first.Secondary = append(first.Primary, m.Primary...), append(first.Secondary, m.Secondary...)
	} else if len(m.paths) > 0 {
		t.Modules = append(t.Modules, m)
	}
}

// pathsIn returns a cell's code spans if it has any, and else what its commas separate.
func pathsIn(cell ast.Node, source []byte) []string {
	var paths []string
	for _, node := range descendants(cell) {
		if node.Kind() == ast.KindCodeSpan {
			paths = append(paths, plainText(node, source))
		}
	}
	if paths != nil {
		return paths
	}
	// Markdown reads the stars of a bare glob and the underscores of __init__.py as emphasis.
	written := string(cell.Lines().Value(source))
	if first := cell.FirstChild(); first != nil && first.NextSibling() == nil && (first.Kind() == ast.KindLink || strings.HasPrefix(written, "**")) {
		written = plainText(cell, source)
	}
	for part := range strings.SplitSeq(string(util.UnescapePunctuations([]byte(written))), ", ") {
		if part = strings.TrimSpace(part); part != "" {
			paths = append(paths, part)
		}
	}
	return paths
}

// namesIn splits a cell into names, without the emoji and dashes that decorate or stand in for them.
func namesIn(cell string) []string {
	var names []string
	for part := range strings.SplitSeq(strings.NewReplacer(" @", ",@", ";", ",", " / ", ",", " & ", ",").Replace(cell), ",") {
		name := strings.TrimFunc(part, func(r rune) bool {
			return !unicode.In(r, unicode.L, unicode.N, unicode.Mc) && !strings.ContainsRune("@_()", r)
		})
		if !slices.Contains([]string{"", "none", "n/a", "tbd", "and"}, strings.ToLower(name)) {
			names = append(names, strings.TrimSuffix(name, " and"))
		}
	}
	return names
}

func descendants(node ast.Node) []ast.Node {
	var all []ast.Node
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all = append(append(all, child), descendants(child)...)
	}
	return all
}

func plainText(node ast.Node, source []byte) string {
	var plain strings.Builder
	for _, child := range descendants(node) {
		switch child := child.(type) {
		case *ast.Text:
			plain.Write(child.Segment.Value(source))
		case *ast.AutoLink:
			plain.Write(child.Label(source))
		case *ast.RawHTML: // Such as <br>.
			plain.WriteByte(',')
		}
	}
	return strings.TrimSpace(plain.String())
}

// Match returns the module whose path spells out the most of a file's, or nil.
// A module's path may start at the root or at any of the package folders.
func (t *Table) Match(file string, packages []string) *Module {
	var best *Module
	longest := -1
	for folder := file; folder != "."; {
		inside, start := file, 0
		if folder = path.Dir(folder); folder != "." {
			if start = len(folder) + 1; !slices.Contains(packages, folder) {
				continue
			}
			inside = file[start:]
		}
		for _, m := range t.Modules {
			for _, p := range m.paths {
				// On a tie the root, which is tried last, wins: its row names the file more exactly.
				if start+p.length >= longest && p.globs.Match(inside) {
					best, longest = m, start+p.length
				}
			}
		}
	}
	return best
}
