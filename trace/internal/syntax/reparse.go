//go:build cgo

package syntax

import (
	"bytes"
	"context"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// This file gives mending what it needs from tree-sitter.

// reparser parses one text again and again as it is overwritten, and reuses what has not changed.
type reparser struct {
	parser *sitter.Parser
	tree   *sitter.Tree
	text   []byte
}

func (g *Grammar) mend(tree *sitter.Tree, text string) Mended {
	r := &reparser{parser: sitter.NewParser(), tree: tree.Copy(), text: []byte(text)}
	defer r.close()
	r.parser.SetLanguage(g.language)
	cursor := sitter.NewTreeCursor(tree.RootNode())
	defer cursor.Close()
	var lexed Lexed
	lexed.addBelow(cursor)
	return Mender{Errors: r.errors, Keywords: *g.keywords}.Mend(text, lexed)
}

func (r *reparser) close() {
	r.tree.Close()
	r.parser.Close()
}

// errors takes a text of the same length as the last.
func (r *reparser) errors(text []byte) []Span {
	start, end := 0, len(text)
	for start < end && text[start] == r.text[start] {
		start++
	}
	for start < end && text[end-1] == r.text[end-1] {
		end--
	}
	r.tree.Edit(sitter.EditInput{
		StartIndex: uint32(start), OldEndIndex: uint32(end), NewEndIndex: uint32(end),
		StartPoint: pointAfter(text[:start]), OldEndPoint: pointAfter(r.text[:end]),
		NewEndPoint: pointAfter(text[:end]),
	})
	copy(r.text, text)
	tree, err := r.parser.ParseCtx(context.Background(), r.tree, text)
	if err != nil {
		return []Span{{End: len(text)}}
	}
	r.tree.Close()
	r.tree = tree
	cursor := sitter.NewTreeCursor(tree.RootNode())
	defer cursor.Close()
	return errorsBelow(cursor)
}

func pointAfter(text []byte) sitter.Point {
	column := len(text) - bytes.LastIndexByte(text, '\n') - 1
	return sitter.Point{Row: uint32(bytes.Count(text, []byte("\n"))), Column: uint32(column)}
}

func spanOf(node *sitter.Node) Span {
	return Span{Start: int(node.StartByte()), End: int(node.EndByte())}
}

// errorsBelow returns an error inside another first, since it is nearer to the cause.
func errorsBelow(cursor *sitter.TreeCursor) (errors []Span) {
	node := cursor.CurrentNode()
	if !node.HasError() {
		return nil
	}
	if cursor.GoToFirstChild() {
		for more := true; more; more = cursor.GoToNextSibling() {
			errors = append(errors, errorsBelow(cursor)...)
		}
		cursor.GoToParent()
	}
	// A token that is missing may have no node of its own.
	if node.IsError() || len(errors) == 0 {
		errors = append(errors, spanOf(node))
	}
	return errors
}

// addBelow goes by the names that all the grammars give to their nodes.
func (l *Lexed) addBelow(cursor *sitter.TreeCursor) {
	node := cursor.CurrentNode()
	name := node.Type()
	isWhole := node.IsNamed() && !node.HasError()
	switch {
	case isWhole && strings.HasSuffix(name, "comment"):
		l.Comments = append(l.Comments, spanOf(node))
	case isWhole && literalNode().MatchString(name):
		l.Literals = append(l.Literals, spanOf(node))
	case cursor.GoToFirstChild():
		for more := true; more; more = cursor.GoToNextSibling() {
			l.addBelow(cursor)
		}
		cursor.GoToParent()
	}
}

// literalNode matches the nodes in which a bracket or a quote needs no partner.
var literalNode = lazy.Regexp(
	`(string|string_literal|string_expression|char_literal|character_literal|regex|regex_literal|jsx_text)$|` +
		`^(lifetime|label|preproc_arg)$`)
