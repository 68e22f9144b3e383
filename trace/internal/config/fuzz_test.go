package config_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// FuzzParse holds that a refusal names a line, and that what is accepted can be used and handed to a sibling.
func FuzzParse(f *testing.F) {
	example, err := os.ReadFile("../../../testdata/mini/client/.tracemark.yaml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(example))
	f.Add("version: 1\ntypes:\n  a: &a {id: 'A-\\d+', files: ['{a,b}/**'], fields: {F: [x]}}\n  b: {<<: *a, scope: folder}\n  k: {style: kiro, files: k}\n")
	f.Add("version: 1\nlinks: {L: {from: test, to: component, spellings: ['@l', L_], upstream: U}}\nrules: {type: test, cites: L}\n")
	f.Add("version: 1\nownership: {table: a, tiers: {high: {files: 9}}}\nrisk: {tags: {payment: a}}\nsite: {source_url: 'https://a.test/{path}'}\n")
	placed := regexp.MustCompile(`^file:[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, text string) {
		c, err := config.Parse("file", text)
		if err != nil {
			if !placed.MatchString(err.Error()) {
				t.Errorf("no line is named: %v", err)
			}
			return
		}
		c.TracesCode("docs/a.md")
		c.MayDeclareIn("docs/a.md")
		marker.NewVocabulary(c).Comment([]marker.Line{{Number: 1, Text: "Implements: A-1"}})
		if again, err := config.Parse("portable", c.Portable("/")); err != nil || len(again.Types) != len(c.Types) {
			t.Errorf("its portable form reads otherwise: %v", err)
		}
	})
}
