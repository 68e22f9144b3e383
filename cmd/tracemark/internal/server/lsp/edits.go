package lsp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// This file answers with edits, which the editor makes.

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	// The list is filtered here, by title too, so the editor must ask again at each key.
	list := &protocol.CompletionList{IsIncomplete: true, Items: []protocol.CompletionItem{}}
	err := s.ask(func(v view) error {
		at := v.cursor(params.TextDocumentPositionParams)
		completion := v.Complete(at)
		cursor := at.Columns.Start
		at.Columns = completion.Replaces
		for i, offer := range completion.Offers {
			typed := v.line(at.Path, at.Line)[at.Columns.Start-1 : cursor-1]
			list.Items = append(list.Items, protocol.CompletionItem{
				Label: render.Printable(offer.Text), Kind: protocol.CompletionItemKindReference,
				Detail:     protocol.NewOptional(render.Printable(offer.About + " · " + offer.Label)),
				FilterText: protocol.NewOptional(typed + offer.Text), SortText: protocol.NewOptional(fmt.Sprintf("%04d", i)),
				TextEdit: &protocol.TextEdit{Range: v.rangeOf(at), NewText: offer.Text},
			})
		}
		return nil
	})
	return list, err
}

func (s *server) CodeAction(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	err := s.ask(func(v view) error {
		file := v.pathOf(params.TextDocument.URI)
		for _, f := range v.Findings(func(path string) bool { return path == file }) {
			isAsked := f.Path == file && int(params.Range.Start.Line) < f.Line && f.Line <= int(params.Range.End.Line)+1
			if !isAsked {
				continue
			}
			for _, fix := range v.Fixes(f) {
				if s.settles(v, fix, f) {
					actions = append(actions, v.action(params.TextDocument.URI, fix, f))
				}
			}
		}
		return nil
	})
	return actions, err
}

// settles tries a fix out. It must leave fewer findings on the line that it is offered for.
func (s *server) settles(v view, fix report.QuickFix, f trace.Finding) (isSettled bool) {
	text := v.line(fix.At.Path, fix.At.Line)
	lines := slices.Clone(v.lines[fix.At.Path])
	lines[fix.At.Line-1] = text[:fix.At.Columns.Start-1] + fix.Text + text[fix.At.Columns.End-1:]
	unsaved := maps.Clone(v.unsaved)
	unsaved[v.onDisk(fix.At.Path)] = strings.Join(lines, "\n")
	// What cannot be read settles nothing.
	_ = s.read(unsaved, nil, func(after view) error {
		isSettled = after.violationsAndGapsAt(f.Place) < v.violationsAndGapsAt(f.Place)
		return nil
	})
	return isSettled
}

// violationsAndGapsAt leaves out suspects: a link that comes to work may well make one.
func (v view) violationsAndGapsAt(at trace.Place) (count int) {
	for _, f := range v.Findings(func(string) bool { return false }) {
		if f.Path == at.Path && f.Line == at.Line && f.Kind != codes.Suspect {
			count++
		}
	}
	return count
}

func (v view) action(address uri.URI, fix report.QuickFix, f trace.Finding) *protocol.CodeAction {
	edit := protocol.TextEdit{Range: v.rangeOf(fix.At), NewText: fix.Text}
	if strings.Contains(v.unsaved[v.onDisk(fix.At.Path)], "\r\n") {
		edit.NewText = strings.ReplaceAll(fix.Text, "\n", "\r\n")
	}
	return &protocol.CodeAction{
		Title: render.Printable(fix.Title), Kind: new(protocol.CodeActionKindQuickFix),
		Diagnostics: []protocol.Diagnostic{v.diagnostic(f)},
		Edit:        &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{address: {edit}}},
	}
}

// PrepareRename gives the whole ID, where an editor would stop at its hyphen.
func (s *server) PrepareRename(
	_ context.Context, params *protocol.PrepareRenameParams,
) (id protocol.PrepareRenameResult, err error) {
	err = s.ask(func(v view) error {
		at := v.cursor(params.TextDocumentPositionParams)
		item, word := v.ItemAt(at)
		if item != nil && word != (trace.Columns{}) {
			at.Columns = word
			id = new(v.rangeOf(at))
		}
		return nil
	})
	return id, err
}

func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (edit *protocol.WorkspaceEdit, err error) {
	err = s.read(s.texts(), nil, func(v view) error {
		at := v.cursor(params.TextDocumentPositionParams)
		item, word := v.ItemAt(at)
		if item == nil || word == (trace.Columns{}) {
			return errors.New("put the cursor on the ID of an item")
		}
		renaming, err := v.Rename(project.RenameQuery{Old: item.ID, New: params.NewName, At: v.DeclarationAt(item, at)})
		if err != nil {
			return err
		}
		if len(renaming.Moves) > 0 && !s.renamesFiles {
			return errors.New(`a file is named for this ID, and this editor renames no files; run "tracemark id rename"`)
		}
		edit = v.workspaceEdit(renaming)
		return s.tellOfLeft(ctx, renaming.Left)
	})
	return edit, err
}

func renamesFiles(editor protocol.ClientCapabilities) bool {
	return editor.Workspace != nil && editor.Workspace.WorkspaceEdit != nil &&
		slices.Contains(editor.Workspace.WorkspaceEdit.ResourceOperations, protocol.ResourceOperationKindRename)
}

// workspaceEdit takes the form that every editor knows, unless a file is renamed too.
func (v view) workspaceEdit(renaming *report.Rename) *protocol.WorkspaceEdit {
	changes := map[uri.URI][]protocol.TextEdit{}
	for _, e := range renaming.Edits {
		at := trace.Place{Path: e.Path, Line: e.Line, Columns: trace.Columns{Start: e.Start + 1, End: e.End + 1}}
		address := v.addressOf(e.Path)
		changes[address] = append(changes[address], protocol.TextEdit{Range: v.rangeOf(at), NewText: e.Text})
	}
	if len(renaming.Moves) == 0 {
		return &protocol.WorkspaceEdit{Changes: changes}
	}
	var steps []protocol.DocumentChange
	for _, address := range slices.Sorted(maps.Keys(changes)) {
		step := &protocol.TextDocumentEdit{}
		step.TextDocument.URI = address
		for _, edit := range changes[address] {
			step.Edits = append(step.Edits, &edit)
		}
		steps = append(steps, step)
	}
	for _, move := range renaming.Moves {
		steps = append(steps, &protocol.RenameFile{Kind: "rename", OldURI: v.addressOf(move.From), NewURI: v.addressOf(move.To)})
	}
	return &protocol.WorkspaceEdit{DocumentChanges: steps}
}

func (s *server) tellOfLeft(ctx context.Context, left []report.RenameLeft) error {
	if len(left) == 0 {
		return nil
	}
	places := make([]string, len(left))
	for i, one := range left {
		places[i] = one.String() + " (" + one.Why + ")"
	}
	return s.client.ShowMessage(ctx, &protocol.ShowMessageParams{
		Type: protocol.MessageTypeWarning, Message: render.Printable("Left for you: " + words.AtMost(10, places)),
	})
}
