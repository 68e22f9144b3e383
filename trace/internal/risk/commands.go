package risk

import (
	"cmp"
	"path"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// commandFor returns the line for a POSIX shell that runs a test, or a file of tests, from the root of the run.
// It is "" where the runner is not known.
func commandFor(n *node) string {
	p := n.place
	name, isOneTest := strings.CutPrefix(n.id, p.path+"::")
	var names []string
	if isOneTest {
		names = strings.Split(cmp.Or(trace.FirstNamesake(name), name), "::")
	}
	if len(p.language.Runners) == 0 {
		return ""
	}
	runner, home := runnerOf(p)
	line := quote(runner.Command(strings.TrimPrefix(p.path, home+"/"), names)...)
	folder := strings.TrimSuffix(p.repository.prefix+home, "/.")
	switch {
	case line == "":
	case strings.HasSuffix(p.repository.prefix, ":"):
		return "" // The repository is only an export, with no folder to run it in.
	case folder != ".":
		return "(cd " + quote(lang.AsPath(folder)) + " && " + line + ")"
	}
	return line
}

// runnerOf returns the runner of the nearest manifest above a file, and that manifest's folder.
func runnerOf(p *place) (runner lang.Runner, home string) {
	for folder := range cut.Upward(p.path) {
		for _, runner := range p.language.Runners {
			manifest := path.Join(folder, runner.Manifest)
			// Where manifests are read, one that declares only a workspace does not count.
			isUnreadManifest := p.language.Family.Ecosystem == "" && p.repository.places[manifest] != nil
			if p.repository.manifests[manifest] || isUnreadManifest {
				return runner, folder
			}
		}
	}
	return p.language.Runners[0], "."
}

var plainWord = lazy.Regexp(`^[\w./:=@+,-]+$`)

func quote(arguments ...string) string {
	quoted := make([]string, len(arguments))
	for i, argument := range arguments {
		quoted[i] = argument
		if !plainWord().MatchString(argument) {
			quoted[i] = "'" + strings.ReplaceAll(argument, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
