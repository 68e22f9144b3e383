package workspace

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/output"
	"github.com/tracemark/tracemark/trace/project"
)

func newWorkspace(t *testing.T) *Workspace {
	t.Helper()
	w, err := New(t.TempDir(), project.Options{}, func(message string) { t.Log(message) })
	if err != nil {
		t.Fatal(err)
	}
	save(t, w, ".tracemark.yaml", "version: 1\ntypes: {r: {id: 'R-\\d+'}}\n")
	save(t, w, "a.md", "# R-1 0\n")
	return w
}

func save(t *testing.T, w *Workspace, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(w.root, name), []byte(text), 0o666); err != nil {
		t.Error(err)
	}
}

// block keeps the worker in a query until the returned function is called.
func block(t *testing.T, w *Workspace) (unblock func()) {
	t.Helper()
	entered, gate := make(chan bool), make(chan bool)
	enter := sync.OnceFunc(func() { close(entered) })
	go func() {
		_, _ = ask(t.Context(), w, "block", func(*project.Project, string) (*bool, error) {
			enter()
			return new(<-gate), nil
		})
	}()
	<-entered
	return func() { close(gate) }
}

func awaitQueue(w *Workspace, length int) {
	for waiting := 0; waiting < length; time.Sleep(time.Millisecond) {
		w.mutex.Lock()
		waiting = len(w.waiting)
		w.mutex.Unlock()
	}
}

func TestThoseWhoWaitShareOneLaterScan(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	unblock := block(t, w)
	save(t, w, "a.md", "# R-1 1\n")
	scans, asked := map[*project.Project]bool{}, 0
	var callers sync.WaitGroup
	for i := range mostWaiting {
		callers.Go(func() {
			title, err := ask(t.Context(), w, i%5, func(p *project.Project, _ int) (*string, error) {
				scans[p], asked = true, asked+1
				return &p.Trace().Items[0].Title, nil
			})
			if err != nil || *title != "1" {
				t.Errorf("%v, %v", title, err)
			}
		})
	}
	awaitQueue(w, mostWaiting)
	if _, err := w.Item(t.Context(), "R-1"); !errors.Is(err, ErrUnavailable) {
		t.Errorf("a full queue gives %v", err)
	}
	unblock()
	if callers.Wait(); len(scans) != 1 || asked != 5 {
		t.Errorf("%d scans and %d queries", len(scans), asked)
	}
}

// Verifies: REQ-SERVERS
func TestNoAnswerIsGivenOnFilesThatChangedUnderIt(t *testing.T) {
	t.Parallel()
	for saves, want := range map[int]string{mostAttempts - 1: "4", mostAttempts: "keep changing while they are read, last of all a.md"} {
		w, saved := newWorkspace(t), 0
		title, err := ask(t.Context(), w, 0, func(p *project.Project, _ int) (*string, error) {
			if saved++; saved <= saves {
				save(t, w, "a.md", "# R-1 "+strconv.Itoa(saved)+"\n")
			}
			return &p.Trace().Items[0].Title, nil
		})
		if err != nil {
			title = new(err.Error())
		}
		if !strings.Contains(*title, want) {
			t.Errorf("after %d saves: %s", saves, *title)
		}
	}
}

func TestAPanicOrALeavingCallerHarmsNoOther(t *testing.T) {
	useTemporaryFolder(t)
	w := newWorkspace(t)
	unblock := block(t, w)
	leaving, leave := context.WithCancel(t.Context())
	var callers sync.WaitGroup
	expect := func(want error, ask func() error) {
		callers.Go(func() {
			if err := ask(); !errors.Is(err, want) {
				t.Errorf("%v, want %v", err, want)
			}
		})
	}
	expect(output.ErrFault, func() error {
		_, err := ask(t.Context(), w, 0, func(*project.Project, int) (*int, error) { panic("on purpose") })
		return err
	})
	expect(context.Canceled, func() error { _, err := w.Item(leaving, "R-1"); return err })
	awaitQueue(w, 2)
	leave()
	callers.Go(func() {
		if _, err := w.Item(t.Context(), "R-1"); err != nil {
			t.Error(err)
		}
	})
	awaitQueue(w, 3)
	time.Sleep(longestHeld)
	unblock()
	callers.Wait()
}
