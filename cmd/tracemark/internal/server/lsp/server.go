// Package lsp is the language server. It only translates: paths and positions one way, reports the other.
// It sees an editor's unsaved text, and writes no file.
package lsp

import (
	"context"
	"errors"
	"io"
	"maps"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// Open makes the workspace of the editor's folder, which is "" if the editor names none.
type Open func(folder string) (*workspace.Workspace, error)

// server takes messages one at a time, in order. Only the publisher runs beside it.
//
// Implements: DSN-EDITOR
type server struct {
	protocol.UnimplementedServer
	open   Open
	client protocol.Client
	// start runs the publisher, and end closes the session.
	start func()
	end   context.CancelFunc
	// edited tells the publisher that the unsaved texts have changed.
	edited chan struct{}

	// These are set by Initialize.
	workspace    *workspace.Workspace
	paths        paths
	renamesFiles bool

	mutex sync.Mutex
	// unsaved holds the text of each open file, by its absolute path without symlinks.
	unsaved map[string]string
}

// Serve answers an editor until that exits, its input ends or ctx is done.
func Serve(ctx context.Context, open Open, in io.ReadCloser, out io.Writer) error {
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(pipes{in, out}), jsonrpc2.WithCodec(codec{}))
	s := &server{open: open, client: protocol.ClientDispatcher(conn), edited: make(chan struct{}, 1), unsaved: map[string]string{}}
	ctx, s.end = context.WithCancel(ctx)
	var publishing sync.WaitGroup
	defer publishing.Wait()
	defer s.end()
	s.start = func() { publishing.Go(func() { (&publisher{server: s}).run(ctx) }) }
	conn.Go(ctx, outlivingNotifications(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	select {
	case <-ctx.Done():
		return nil
	case <-conn.Done():
	}
	if errors.Is(conn.Err(), io.EOF) {
		return nil
	}
	return conn.Err()
}

// outlivingNotifications drops the error of a message that wants no answer, at which the library would hang up.
// Editors send several that this server has no use for, such as $/cancelRequest.
func outlivingNotifications(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		if request.IsCall() {
			return handle(ctx, request)
		}
		_, _ = handle(ctx, request)
		return nil, nil
	}
}

type pipes struct {
	io.ReadCloser
	io.Writer
}

// codec is the library's own encoding. Its ready-made server is not used, since that takes edits in any order.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error) { return protocol.Marshal(value) }

func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	if s.workspace != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is running already")
	}
	folder := folderOf(params)
	opened, err := s.open(folder)
	if err != nil {
		return nil, err
	}
	s.workspace = opened
	s.paths = newPaths(opened.Root(), folder)
	s.renamesFiles = renamesFiles(params.Capabilities)
	s.start()
	const yes = protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "tracemark", Version: protocol.NewOptional(report.Version())},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: yes,
			},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{" ", ":", ",", "(", `"`, "-"}},
			HoverProvider:      yes, DefinitionProvider: yes, ReferencesProvider: yes, CodeActionProvider: yes,
			DocumentSymbolProvider: yes, WorkspaceSymbolProvider: yes,
			RenameProvider: &protocol.RenameOptions{PrepareProvider: new(true)},
		},
	}, nil
}

func folderOf(params *protocol.InitializeParams) string {
	folders, _ := params.WorkspaceFolders.Get()
	switch {
	case len(folders) > 0 && folders[0].URI.IsFile():
		return folders[0].URI.FsPath()
	case params.RootURI != nil && params.RootURI.IsFile(): //nolint:staticcheck // Some editors send only this.
		return params.RootURI.FsPath() //nolint:staticcheck // As above.
	}
	return ""
}

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	s.wake()
	return nil
}

func (s *server) Shutdown(context.Context) error { return nil }

func (s *server) Exit(context.Context) error {
	s.end()
	return nil
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	s.edit(params.TextDocument.URI, func(file string) { s.unsaved[file] = params.TextDocument.Text })
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	for _, change := range params.ContentChanges {
		whole, isWhole := change.(*protocol.TextDocumentContentChangeWholeDocument)
		if isWhole {
			s.edit(params.TextDocument.URI, func(file string) { s.unsaved[file] = whole.Text })
		}
	}
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.edit(params.TextDocument.URI, func(file string) { delete(s.unsaved, file) })
	return nil
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.wake()
	return nil
}

// edit passes over a buffer that is no file, such as a new one without a name.
func (s *server) edit(address uri.URI, change func(file string)) {
	if !address.IsFile() {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change(realPath(address.FsPath()))
	s.wake()
}

func (s *server) wake() {
	select {
	case s.edited <- struct{}{}:
	default:
	}
}

func (s *server) texts() map[string]string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return maps.Clone(s.unsaved)
}

// view is the project as the editor has it, for the time of one question.
type view struct {
	*project.Project
	paths
	unsaved map[string]string
	// lines holds the files that were read for their positions.
	lines map[string][]string
}

func (s *server) read(unsaved map[string]string, record *project.Record, use func(view) error) error {
	if s.workspace == nil {
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "initialize has not been sent")
	}
	return s.workspace.ReadUnsaved(unsaved, record, func(p *project.Project) error {
		return use(view{p, s.paths, unsaved, map[string][]string{}})
	})
}

// ask gives an empty answer while the project cannot be read. The diagnostics say why, and say it once.
func (s *server) ask(use func(view) error) error {
	err := s.read(s.texts(), nil, use)
	if errors.Is(err, workspace.ErrUnavailable) {
		return nil
	}
	return err
}

func (v view) isOpen(file string) bool {
	_, isOpen := v.unsaved[v.onDisk(file)]
	return isOpen
}
