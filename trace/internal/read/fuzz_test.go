package read_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// FuzzDocuments holds that a file of any format is refused, or read alike each time with its items at its own lines.
func FuzzDocuments(f *testing.F) {
	const examples = "../../../testdata/validation/formats/"
	settings, err := os.ReadFile(examples + config.FileName)
	if err != nil {
		f.Fatal(err)
	}
	c, err := config.Parse(config.FileName, string(settings))
	if err != nil {
		f.Fatal(err)
	}
	extensions := []string{".csv", ".tsv", ".xlsx", ".reqif", ".reqifz", ".rst", ".md", ".adoc", ".sdoc", ".yml"}
	for i, extension := range extensions {
		above, _ := filepath.Glob(examples + "spec/*" + extension)
		below, _ := filepath.Glob(examples + "spec/*/[A-Z]*" + extension)
		for _, file := range append(above, below...) {
			raw, err := os.ReadFile(file)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(uint8(i), raw)
		}
	}
	documents := read.NewDocuments(c, marker.NewVocabulary(c))
	f.Fuzz(func(t *testing.T, format uint8, raw []byte) {
		path := "spec/CTL-1" + extensions[int(format)%len(extensions)]
		text, err := tree.Decode(raw)
		if tree.IsPacked(path) {
			text, err = string(raw), nil
		}
		if err != nil {
			return
		}
		file, err := documents.Extract(path, text)
		if err != nil {
			return
		}
		if again, _ := documents.Extract(path, text); !reflect.DeepEqual(file, again) {
			t.Error("a second reading differs")
		}
		lines := 1 + strings.Count(text, "\n") + strings.Count(text, "\r")
		for _, d := range file.Declarations {
			if d.Item.Line < 1 || (d.Item.Sheet == "" && d.Item.Line > lines) {
				t.Errorf("%s is at line %d of %d", d.Item.ID, d.Item.Line, lines)
			}
		}
	})
}
