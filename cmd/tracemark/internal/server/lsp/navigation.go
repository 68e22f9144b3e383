package lsp

import (
	"context"
	"os"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/words"
)

// mostSymbols bounds a search of the workspace. An editor asks again as more is typed.
const mostSymbols = 200

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (hover *protocol.Hover, err error) {
	err = s.ask(func(v view) error {
		at := v.cursor(params.TextDocumentPositionParams)
		item, word := v.ItemAt(at)
		if item == nil {
			return nil
		}
		at.Columns = word
		text := render.GlanceMarkdown(v.Glance(item, at))
		hover = &protocol.Hover{
			Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}, Range: new(v.rangeOf(at)),
		}
		return nil
	})
	return hover, err
}

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	found := protocol.LocationSlice{}
	err := s.ask(func(v view) error {
		item, _ := v.ItemAt(v.cursor(params.TextDocumentPositionParams))
		if item != nil && v.hasFile(item.Path) {
			found = append(found, v.location(v.Declarations([]*trace.Item{item})[0]))
		}
		return nil
	})
	return found, err
}

// hasFile is false for the path of an item that is known only from an export.
func (v view) hasFile(file string) bool {
	_, err := os.Stat(v.addressOf(file).FsPath())
	return file != "" && (err == nil || v.isOpen(file))
}

func (s *server) References(_ context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	found := []protocol.Location{}
	err := s.ask(func(v view) error {
		item, _ := v.ItemAt(v.cursor(params.TextDocumentPositionParams))
		if item == nil {
			return nil
		}
		places, err := v.References(item)
		for _, at := range places {
			isDeclaration := at.Path == item.Path && at.Line == item.Line
			if (params.Context.IncludeDeclaration || !isDeclaration) && v.hasFile(at.Path) {
				found = append(found, v.location(at))
			}
		}
		return err
	})
	return found, err
}

func (s *server) DocumentSymbol(_ context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	found := protocol.SymbolInformationSlice{}
	err := s.ask(func(v view) error {
		file := v.pathOf(params.TextDocument.URI)
		items := slices.DeleteFunc(slices.Clone(v.Items()), func(item *trace.Item) bool {
			return item.Path != file || item.IsCode()
		})
		slices.SortStableFunc(items, func(a, b *trace.Item) int { return a.Line - b.Line })
		found = v.symbols(items)
		return nil
	})
	return found, err
}

// Symbols finds the document items whose IDs and titles hold every word of the query.
func (s *server) Symbols(_ context.Context, params *protocol.WorkspaceSymbolParams) (protocol.WorkspaceSymbolResult, error) {
	found := protocol.SymbolInformationSlice{}
	err := s.ask(func(v view) error {
		var items []*trace.Item
		for _, item := range v.Items() {
			if item.IsCode() || len(items) == mostSymbols {
				continue
			}
			if words.HoldsAll(nameOf(item), params.Query) && v.hasFile(item.Path) {
				items = append(items, item)
			}
		}
		found = v.symbols(items)
		return nil
	})
	return found, err
}

func nameOf(item *trace.Item) string { return strings.TrimSpace(item.Name() + " " + item.Title) }

func (v view) symbols(items []*trace.Item) protocol.SymbolInformationSlice {
	symbols := make(protocol.SymbolInformationSlice, len(items))
	for i, at := range v.Declarations(items) {
		symbols[i].Name = render.Printable(nameOf(items[i]))
		symbols[i].Kind = protocol.SymbolKindKey
		symbols[i].ContainerName = &items[i].Label
		symbols[i].Location = v.location(at)
	}
	return symbols
}
