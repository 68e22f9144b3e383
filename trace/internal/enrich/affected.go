package enrich

import (
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode"
)

// affected lists the test files that depend on the anchors' files. Of a file that
// is not in the index it says nothing, but impact has then reported the anchor.
func (p *program) affected(anchors []Anchor) ([]string, *Gap) {
	var files []string
	for _, anchor := range anchors {
		files = append(files, "./"+anchor.Path)
	}
	output, gap := p.run("affected", p.walkOptions(), sortedSet(files)...)
	if gap != nil {
		return nil, gap
	}
	var answer struct{ AffectedTests []string }
	if json.Unmarshal(output, &answer) != nil || answer.AffectedTests == nil {
		return nil, unreadable("affected")
	}
	for _, test := range answer.AffectedTests {
		if gap := p.checkPath(test); gap != nil {
			return nil, gap
		}
	}
	return sortedSet(answer.AffectedTests), nil
}

func sortedSet(paths []string) []string { return slices.Compact(slices.Sorted(slices.Values(paths))) }

// checkPath gives a gap unless a path from the program names a file inside the root.
func (p *program) checkPath(path string) *Gap {
	if !fs.ValidPath(path) || strings.ContainsFunc(path, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) {
		return incompatible("CodeGraph gave a path that is not a plain one inside the project")
	}
	absent := stale("CodeGraph names a file that the project does not hold", "index")
	root, err := os.OpenRoot(p.root)
	if err != nil {
		return absent
	}
	defer root.Close()
	if info, err := root.Stat(path); err != nil || !info.Mode().IsRegular() {
		return absent
	}
	return nil
}
