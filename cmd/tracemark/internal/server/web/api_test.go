package web

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/params"
	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// Verifies: REQ-FAULTS
func TestARepeatedFaultIsSavedOnceAndKeptFromTheClient(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
	logged := make(chan string, 9)
	w, err := workspace.New(t.TempDir(), project.Options{}, func(message string) { logged <- message })
	if err != nil {
		t.Fatal(err)
	}
	faulty := func(_ context.Context, query project.ImpactQuery) (*report.Impact, error) {
		return nil, w.Read(w.NewRecord(), func(p *project.Project) error { panic(fmt.Sprint(p.Root(), query.IDs)) })
	}
	const want = `{"title":"Internal Server Error","status":500,` +
		`"detail":"a fault in tracemark itself, please report it: see the server's standard error"}` + "\n"
	for _, id := range []string{"R-1", "R-2", "R-3"} {
		response := httptest.NewRecorder()
		answer(api{w}, response, httptest.NewRequest(http.MethodGet, "/?id="+id, nil), params.Impact, faulty)
		if response.Code != http.StatusInternalServerError || response.Body.String() != want {
			t.Errorf("status %d: %s", response.Code, response.Body)
		}
	}
	files, err := os.ReadDir(temporary)
	if err != nil || len(files) != 1 || len(logged) != 1 {
		t.Fatalf("%d files and %d messages: %v", len(files), len(logged), err)
	}
	if message := <-logged; !strings.Contains(message, files[0].Name()) || !strings.Contains(message, "R-1") {
		t.Errorf("the log names not both the file and the cause: %s", message)
	}
}
