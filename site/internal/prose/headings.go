package prose

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
)

// Anchor returns the id of the heading that a Markdown host would give this fragment.
func Anchor(fragment string) string { return "h-" + strings.ToLower(fragment) }

// anchorHeadings names headings as GitHub does, so that the links written for it work here.
func anchorHeadings(document ast.Node, source []byte) []Heading {
	var headings []Heading
	taken := map[string]int{}
	for _, heading := range headingsIn(document) {
		text := plainText(heading, source)
		anchor := Anchor(strings.Map(slugRune, text))
		for taken[anchor]++; taken[anchor] > 1; taken[anchor]++ {
			anchor += "-" + strconv.Itoa(taken[anchor]-1)
		}
		heading.SetAttributeString("id", []byte(anchor))
		headings = append(headings, Heading{heading.Level, text, anchor})
	}
	return append(headings, namedAnchors(document, source, taken)...)
}

// namedAnchors returns the anchors that the document's own HTML names, less those that are taken.
func namedAnchors(parent ast.Node, source []byte, taken map[string]int) []Heading {
	var named []Heading
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if written := rawText(node, source); written != "" {
			for _, p := range piecesOf(written) {
				if anchor := anchorOf(p); anchor != "" && taken[anchor] == 0 {
					taken[anchor]++
					named = append(named, Heading{Anchor: anchor})
				}
			}
		} else if node.Kind() != ast.KindImage {
			named = append(named, namedAnchors(node, source, taken)...)
		}
	}
	return named
}

func slugRune(r rune) rune {
	switch {
	case r == ' ':
		return '-'
	case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
		return r
	}
	return -1
}

// lowerHeadings moves headings so that the highest is an h2, below the page's own title.
func lowerHeadings(document ast.Node) {
	const top, bottom = 2, 6
	headings, highest := headingsIn(document), bottom
	for _, heading := range headings {
		highest = min(highest, heading.Level)
	}
	for _, heading := range headings {
		heading.Level = min(heading.Level-highest+top, bottom)
	}
}

func headingsIn(parent ast.Node) []*ast.Heading {
	var headings []*ast.Heading
	for node := parent.FirstChild(); node != nil && node.Type() == ast.TypeBlock; node = node.NextSibling() {
		if heading, isHeading := node.(*ast.Heading); isHeading {
			headings = append(headings, heading)
		} else {
			headings = append(headings, headingsIn(node)...)
		}
	}
	return headings
}

// placeMarks puts each mark before the first text on or after its line. It returns those that
// fall in a block of HTML, with their lines counted from the block's start.
func placeMarks(document ast.Node, source []byte, marks []Mark) map[ast.Node][]Mark {
	inBlocks := map[ast.Node][]Mark{}
	line, counted := 1, 0
	advance := func(offset int) {
		if offset > counted {
			line += bytes.Count(source[counted:offset], []byte("\n"))
			counted = offset
		}
	}
	var visit func(parent ast.Node)
	visit = func(parent ast.Node) {
		for node := parent.FirstChild(); node != nil && len(marks) > 0; node = node.NextSibling() {
			switch node := node.(type) {
			case *ast.Text:
				advance(node.Segment.Start)
				for ; len(marks) > 0 && marks[0].Line <= line; marks = marks[1:] {
					at := outermost(node)
					at.Parent().InsertBefore(at.Parent(), at, trusted(string(marks[0].HTML)))
				}
			case *ast.HTMLBlock:
				advance(node.Lines().At(0).Start)
				for ; len(marks) > 0 && marks[0].Line < line+node.Lines().Len(); marks = marks[1:] {
					inBlocks[node] = append(inBlocks[node], Mark{marks[0].Line - line + 1, marks[0].HTML})
				}
			default:
				visit(node)
			}
		}
	}
	visit(document)
	for _, mark := range marks {
		document.AppendChild(document, trusted(string(mark.HTML)))
	}
	return inBlocks
}

// outermost climbs out of links, emphasis and headings, none of which should hold a mark.
func outermost(node ast.Node) ast.Node {
	for node.Parent().Type() == ast.TypeInline || node.Parent().Kind() == ast.KindHeading {
		node = node.Parent()
	}
	return node
}
