package owners_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/owners"
)

func expectOwners(t *testing.T, c *owners.CodeOwners, want map[string]string) {
	t.Helper()
	for file, names := range want {
		if got := strings.Join(c.Of(file), " "); got != names {
			t.Errorf("%s: got %q, want %q", file, got, names)
		}
	}
}

func TestGitHubRules(t *testing.T) {
	c := owners.ParseCodeOwners(`# A comment.
*            @all
*.c          @c # not @this
/out/tmp/    @tmp @org/build
guide/*      writer@example.invalid
tools/       @tools
**/cache     @cache
/tools/free
my\ notes/   @notes
/größe/{a}   @size
!*.c         @negated
[ab].c       @range
*.h          nobody
`, owners.GitHub)
	expectOwners(t, c, map[string]string{
		"readme": "@all", "x/a.c": "@c", "A.C": "@all", "a.h": "@all",
		"out/tmp/x/y": "@tmp @org/build", "x/out/tmp/y": "@all",
		"guide/a": "writer@example.invalid", "guide/x/a": "@all", "x/guide/a": "@all",
		"x/tools/a": "@tools", "x/tools": "@all", "tools/free/a": "",
		"x/cache/y/z": "@cache", "cache": "@cache", "my notes/a": "@notes", "größe/{a}": "@size", "größe/a": "@all",
	})
	if len(c.Faults) != 3 || !strings.HasPrefix(c.Faults[0], "line 11 ") {
		t.Errorf("faults: %q", c.Faults)
	}
}

func TestGitLabRules(t *testing.T) {
	c := owners.ParseCodeOwners(`* @all
!*.lock
/big.lock @again
\#odd @odd # and @this

[Guides][2] @writers @@maintainer
guide/
/top/*
notes/a.txt @notes/sub/group stray

^[Data] @data
/db
*.[ch] @c

[GUIDES]
guide/private/ @private
`, owners.GitLab)
	expectOwners(t, c, map[string]string{
		".hidden": "@all", "x/a.lock": "", "big.lock": "", "#odd": "@odd @this",
		"x/guide/y/a": "@all @writers @@maintainer", "guide/a.lock": "@writers @@maintainer", "guide/private/a": "@all @private",
		"top/a": "@all @writers @@maintainer", "top/x/a": "@all", "x/notes/a.txt": "@all @notes/sub/group",
		"db": "@all @data", "db/a": "@all", "guide/a.h": "@all @writers @@maintainer @c",
	})
}

func TestTheLongestRowOfTheTableWins(t *testing.T) {
	table, err := owners.ParseTable(strings.ReplaceAll(`
| Work | Primary |
|---|---|
| docs | Nobody |

´´´
| Module | Primary |
|---|---|
| docs | Example |
´´´

| Primary owner | **Module** | Secondary |
|---|---|---|
| Ann 👩‍💻 | ´src/´ (all of it) | — |
| @bob @org/qa | src/cli | Cat, Dan<br>Eve |
| Fay | ´packages/b/src/cli/x.js´, ´bin´ | |
| Gus | src/__init__.py | none |
| Hal | **lib/** | |
| Ida | gen/**/*.pb.go | |
| Joe | ´../up´ | |
`, "´", "`"))
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		"src/a.js": "src/ [Ann] []", "src/client.js": "src/ [Ann] []", "packages/a/src/a.js": "src/ [Ann] []",
		"packages/a/src/cli/x.js": "src/cli [@bob @org/qa] [Cat Dan Eve]", "packages/b/src/cli/x.js": "packages/b/src/cli/x.js, bin [Fay] []",
		"src/__init__.py": "src/__init__.py [Gus] []", "lib/a": "lib/ [Hal] []", "gen/a/b.pb.go": "gen/**/*.pb.go [Ida] []",
		"other/src/a.js": "", "docs/a.md": "",
	} {
		got := ""
		if m := table.Match(file, []string{"packages/a", "packages/b"}); m != nil {
			got = fmt.Sprint(m.Name, " ", m.Primary, m.Secondary)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
	if len(table.Faults) != 1 {
		t.Errorf("faults: %q", table.Faults)
	}
	if _, err := owners.ParseTable("No table."); err == nil {
		t.Error("a document without a table was accepted")
	}
}

func TestAFinalDoubleStarRecursesOnlyOnGitHub(t *testing.T) {
	const text = "* @all\n/docs/** @docs\n/api/**/*.md @api\n"
	expectOwners(t, owners.ParseCodeOwners(text, owners.GitHub), map[string]string{
		"docs/a": "@docs", "docs/x/a": "@docs", "docs": "@all", "api/a.md": "@api", "api/x/y/a.md": "@api",
	})
	expectOwners(t, owners.ParseCodeOwners(text, owners.GitLab), map[string]string{
		"docs/a": "@docs", "docs/x/a": "@all", "docs": "@all", "api/a.md": "@api", "api/x/y/a.md": "@api",
	})
}

func TestGitLabReadsLooseLinesAsItsParserDoes(t *testing.T) {
	c := owners.ParseCodeOwners(`a @one,@two (@three) me@example.invalid, @@guest @@Owners
!b
b @back
[Unclosed
a2 @first
[Docs]] @ignored
c
[Data][ 1] @data # @not
d
[ab].c @range
e @last
`, owners.GitLab)
	expectOwners(t, c, map[string]string{
		"a": "@one @two @three me@example.invalid @@Owners", "b": "@back", "a2": "@first",
		"c": "", "d": "@data", "a.c": "", "e": "@last",
	})
	if len(c.Faults) != 1 || !strings.HasPrefix(c.Faults[0], "line 4 ") {
		t.Errorf("faults: %q", c.Faults)
	}
}

func TestGitHubLoadsNoLargeFile(t *testing.T) {
	c := owners.ParseCodeOwners("* @all\n#"+strings.Repeat("x", 3<<20), owners.GitHub)
	if len(c.Of("a")) > 0 || len(c.Faults) != 1 {
		t.Errorf("got the owners %q and the faults %q", c.Of("a"), c.Faults)
	}
}

func TestRowsThatArePartedFromTheirTable(t *testing.T) {
	const (
		top = "| Module | Primary |\n|---|---|\n| src/ | @core |\n"
		row = "| `tests/` | @qa |\n"
	)
	for document, want := range map[string]string{
		top + "\n" + row:                                        "src/ tests/",
		top + "<!-- QA -->\n" + row:                             "src/ tests/",
		top + "\n### QA\n\nThese too:\n" + row:                  "src/ tests/",
		top + "\n    " + row:                                    "src/ tests/",
		top + "<details>\n" + row:                               "src/ tests/",
		top + "\n" + row + "\n| a/ | @a |\n":                    "src/ tests/ a/",
		"Module | Primary\n-|-\nsrc/ | @core\n\ntests/ | @qa\n": "src/ tests/",

		top + "\n<!--\n" + row + "-->\n":         "src/",
		top + "\n```\n" + row + "```\n":          "src/",
		top + "\nRun a | b.\n":                   "src/",
		top + "\n| Day | Who |\n|-|-|\n\n" + row: "src/",
	} {
		table, err := owners.ParseTable(document)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, m := range table.Modules {
			names = append(names, m.Name)
		}
		if got := strings.Join(names, " "); got != want || len(table.Faults) > 0 {
			t.Errorf("got %q and the faults %q from:\n%s", got, table.Faults, document)
		}
	}
}

func TestARowWithOwnersAndNoModuleIsReported(t *testing.T) {
	table, err := owners.ParseTable("| Module | Primary |\n|-|-|\n| src/ | @core |\n| | @qa |\n| | |\n")
	if err != nil || len(table.Faults) != 1 || !strings.Contains(table.Faults[0], "@qa") {
		t.Errorf("got %+v, %v", table, err)
	}
}
