package tools

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tracemark/tracemark/render"
)

const (
	longestLine = 1 << 20
	// lastCalls is how long the calls in progress may take once the input has ended.
	lastCalls = 30 * time.Second
)

// lines is the protocol's transport over standard input and output: one message on each line. The SDK's own
// ends the session at the first line that is no message, and drops the answers that are due when the input ends.
type lines struct {
	in  io.Reader
	out io.Writer

	incoming chan jsonrpc.Message
	closed   context.Context
	close    context.CancelCauseFunc

	mutex sync.Mutex
	// due holds the calls that have had no answer, and ended is set once no more can come.
	due   map[jsonrpc.ID]bool
	ended bool
}

func (l *lines) Connect(ctx context.Context) (mcp.Connection, error) {
	l.incoming, l.due = make(chan jsonrpc.Message), map[jsonrpc.ID]bool{}
	l.closed, l.close = context.WithCancelCause(ctx)
	go l.readAll()
	return l, nil
}

func (l *lines) SessionID() string { return "" }

func (l *lines) Close() error {
	l.close(io.EOF)
	return nil
}

func (l *lines) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-l.incoming:
		return message, nil
	case <-l.closed.Done():
		return nil, context.Cause(l.closed)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *lines) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	_, err = l.out.Write(append(render.PrintableJSON(line), '\n'))
	if response, isResponse := message.(*jsonrpc.Response); isResponse {
		if delete(l.due, response.ID); l.ended && len(l.due) == 0 {
			l.close(io.EOF)
		}
	}
	return err
}

func (l *lines) readAll() {
	reader := bufio.NewReaderSize(l.in, longestLine)
	var err error
	for err == nil && l.closed.Err() == nil {
		var line []byte
		if line, err = reader.ReadSlice('\n'); !errors.Is(err, bufio.ErrBufferFull) {
			l.accept(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))))
			continue
		}
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = reader.ReadSlice('\n')
		}
		l.refuse(jsonrpc.CodeInvalidRequest, fmt.Sprintf("send at most %d bytes on a line", longestLine))
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.ended = true; len(l.due) == 0 || !errors.Is(err, io.EOF) {
		l.close(err)
	} else {
		time.AfterFunc(lastCalls, func() { l.close(io.EOF) })
	}
}

func (l *lines) accept(line []byte) {
	const remedy = "send one JSON-RPC 2.0 message on each line, and no batch"
	message, err := jsonrpc.DecodeMessage(bytes.Clone(line))
	switch {
	case len(line) == 0:
		return
	case !json.Valid(line):
		l.refuse(jsonrpc.CodeParseError, "this is not JSON; "+remedy)
		return
	case err != nil:
		l.refuse(jsonrpc.CodeInvalidRequest, remedy)
		return
	}
	if request, isRequest := message.(*jsonrpc.Request); isRequest && request.IsCall() {
		l.mutex.Lock()
		l.due[request.ID] = true
		l.mutex.Unlock()
	}
	select {
	case l.incoming <- message:
	case <-l.closed.Done():
	}
}

// refuse answers a line whose ID is unknown.
func (l *lines) refuse(code int, message string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	fmt.Fprintf(l.out, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, message)
}
