package tools

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// FuzzLines holds that each line is passed on or refused, that all output is JSON, and that the session ends with its input.
func FuzzLines(f *testing.F) {
	f.Add("\uFEFF" + `{"jsonrpc":"2.0","id":1,"method":"ping"}` + "\r\n\n[1]\n{\n")
	f.Add(`{"jsonrpc":"2.0","method":"a","params":{}}` + "\n" + `{"jsonrpc":"2.0","id":"a","result":1}`)
	f.Fuzz(func(t *testing.T, input string) {
		var out bytes.Buffer
		l := &lines{in: strings.NewReader(input), out: &out}
		if _, err := l.Connect(context.WithoutCancel(t.Context())); err != nil {
			t.Fatal(err)
		}
		unanswered := 0
		for line := range strings.Lines(input) {
			if strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF")) != "" {
				unanswered++
			}
		}
		for message, err := l.Read(t.Context()); err == nil; message, err = l.Read(t.Context()) {
			if call, isRequest := message.(*jsonrpc.Request); !isRequest || !call.IsCall() {
				unanswered--
			} else if err := l.Write(t.Context(), &jsonrpc.Response{ID: call.ID, Result: json.RawMessage("{}")}); err != nil {
				t.Fatal(err)
			}
		}
		for line := range strings.Lines(out.String()) {
			if unanswered--; !json.Valid([]byte(line)) {
				t.Errorf("it printed %q", line)
			}
		}
		if unanswered != 0 {
			t.Errorf("%d lines have no answer", unanswered)
		}
	})
}
