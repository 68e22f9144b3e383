package workspace

import (
	"os"
	"testing"
)

func useTemporaryFolder(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder)
	return folder
}

func panicAtDepth(depth int) error {
	if depth == 0 {
		panic("on purpose")
	}
	return panicAtDepth(depth - 1)
}

func TestEachDifferentFaultIsSavedUpToABound(t *testing.T) {
	w := newWorkspace(t)
	folder := useTemporaryFolder(t)
	for depth := range 2 * mostFaults {
		if w.Contain(func() error { return panicAtDepth(depth) }) == nil {
			t.Fatal("a panic gives no error")
		}
	}
	if files, err := os.ReadDir(folder); err != nil || len(files) != mostFaults {
		t.Errorf("%d files: %v", len(files), err)
	}
}
