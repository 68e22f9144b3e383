//go:build unix

package enrich

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// FuzzAnswer holds that whatever the program prints gives a gap, or names only files that the project holds.
func FuzzAnswer(f *testing.F) {
	f.Add(`{"initialized": true, "version": "1.6.1", "projectPath": ".", "pendingChanges": {"added": 0}, "index": {"state": "complete"}}`)
	f.Add(`{"affectedTests": ["a.py"]}`)
	f.Add(`{"definitions": [{"definition": {"filePath": "a.py"}, "roots": ["1"], "edges": [{"source": "2", "target": "1", "kind": "calls"}],
"affected": [{"id": "1", "filePath": "a.py"}, {"id": "2", "name": "b", "filePath": "a.py", "startLine": 3}]}]}`)
	root, bin := f.TempDir(), f.TempDir()
	p := &program{filepath.Join(bin, "codegraph"), root, filepath.SplitList(os.Getenv("PATH")), time.Minute}
	if os.WriteFile(p.path, []byte("#!/bin/sh\nexec cat answer\n"), 0o777) != nil || os.WriteFile(filepath.Join(root, "a.py"), nil, 0o666) != nil {
		f.Fatal("cannot write the stand-in")
	}
	anchor := Anchor{"a.py", "a"}
	f.Fuzz(func(t *testing.T, answer string) {
		must(t, os.WriteFile(filepath.Join(bin, "answer"), []byte(answer), 0o666))
		if version, gap := p.status(); gap == nil && version == "" {
			t.Error("a status without a version passes")
		}
		paths, _ := p.affected([]Anchor{anchor})
		dependants, _ := p.impact(anchor)
		for _, d := range dependants {
			if paths = append(paths, d.Path); d.Distance < 1 || d.Line < 0 {
				t.Errorf("got %+v", d)
			}
		}
		for _, path := range paths {
			if path != anchor.Path {
				t.Errorf("%q is no file of the project", path)
			}
		}
	})
}
