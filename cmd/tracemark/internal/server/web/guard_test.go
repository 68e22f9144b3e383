package web

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/trace/project"
)

func TestWhichHostsAreTheServersOwn(t *testing.T) {
	t.Parallel()
	for header, want := range map[string][2]bool{
		"127.0.0.1:80": {true, true}, "[::1]:9": {true, true}, "LOCALHOST": {true, true}, "box.test:80": {true, true},
		"192.0.2.1:80": {false, true},
		"":             {}, "other.test": {}, "localhost.other.test": {}, "127.0.0.1.other.test:80": {},
	} {
		for i, exposed := range []bool{false, true} {
			request, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
			request.Host = header
			guard{host: "box.test", exposed: exposed, next: http.NotFoundHandler()}.ServeHTTP(response, request)
			if allowed := response.Code != http.StatusForbidden; allowed != want[i] {
				t.Errorf("%q, exposed %v: status %d", header, exposed, response.Code)
			}
		}
	}
}

// everywhere is a listener on loopback that says it is on every interface.
type everywhere struct{ net.Listener }

func (everywhere) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero} }

func TestListeningBeyondLoopbackGivesAWarning(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	w, err := workspace.New(t.TempDir(), project.Options{}, func(message string) { t.Error(message) })
	if err != nil {
		t.Fatal(err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	logged := make(chan string, 9)
	if err := (Server{Workspace: w, Log: func(message string) { logged <- message }}).Serve(stopped, everywhere{listener}); err != nil {
		t.Fatal(err)
	}
	if len(logged) == 0 || !strings.Contains(<-logged, "not loopback") {
		t.Error("there is no warning")
	}
}
