package owners_test

import (
	"slices"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/owners"
)

// FuzzCodeOwners holds that no owner is blank, and that on GitHub a last rule for everything wins whatever stands before it.
func FuzzCodeOwners(f *testing.F) {
	f.Add("* @a\n/docs/**/*.md @b/c d@e.test # f\n\\#g\\ h\n", "docs/a/b.md")
	f.Add("^[Section][2] @a\n!src/*.go\nsrc/ @@owner\n[b\n", "src/a.go")
	f.Fuzz(func(t *testing.T, text, file string) {
		for _, host := range []owners.Host{owners.GitHub, owners.GitLab} {
			if slices.Contains(owners.ParseCodeOwners(text, host).Of(file), "") {
				t.Error("an owner is blank")
			}
		}
		if got := owners.ParseCodeOwners(text+"\n* @last\n", owners.GitHub).Of("a/b"); !slices.Equal(got, []string{"@last"}) {
			t.Errorf("got %q", got)
		}
	})
}

// FuzzTable holds that a table has modules or is refused, and that a file falls to one of them or to none.
func FuzzTable(f *testing.F) {
	f.Add("| Module | Primary | Secondary |\n|-|-|-|\n| `src/a/`, b/*.go | @a, [B](c) | - |\n| {x | | |\n", "src/a/b.go")
	f.Fuzz(func(t *testing.T, text, file string) {
		table, err := owners.ParseTable(text)
		if err != nil {
			return
		}
		if m := table.Match(file, nil); len(table.Modules) == 0 || (m != nil && (!slices.Contains(table.Modules, m) || slices.Contains(m.Primary, ""))) {
			t.Errorf("got %+v of %d modules", m, len(table.Modules))
		}
	})
}
