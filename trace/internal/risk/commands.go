package risk

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/source"
)

// commandFor returns the line for a POSIX shell that runs a test, or a file of tests, from the root of the run.
// It is "" where the runner is not known.
func commandFor(n *node) string {
	p := n.place
	name, isOneTest := strings.CutPrefix(n.id, p.path+"::")
	var names []string
	if isOneTest {
		names = strings.Split(name, "::")
	}
	var manifest string
	var command func(file string, names []string) []string
	switch p.language {
	case source.Python:
		manifest, command = "pyproject.toml", pytest
	case source.Go:
		manifest, command = "go.mod", goTest
	case source.Rust:
		manifest, command = "Cargo.toml", cargoTest
	case source.JavaScript:
		manifest, command = "package.json", npmTest
	default:
		return ""
	}
	home := path.Dir(p.path)
	for home != "." && !p.repository.manifests[path.Join(home, manifest)] {
		home = path.Dir(home)
	}
	line := quote(command(strings.TrimPrefix(p.path, home+"/"), names)...)
	switch folder := strings.TrimSuffix(p.repository.prefix+home, "/."); {
	case strings.HasSuffix(p.repository.prefix, ":"):
		return "" // The repository is only an export, with no folder to run it in.
	case folder != ".":
		return "(cd " + quote(asPath(folder)) + " && " + line + ")"
	}
	return line
}

func pytest(file string, names []string) []string {
	return []string{"pytest", strings.Join(append([]string{asPath(file)}, names...), "::")}
}

// goTest runs a subtest's parent, since subtests have their names changed.
func goTest(file string, names []string) []string {
	command := []string{"go", "test", strings.TrimSuffix("./"+path.Dir(file), "/.")}
	if len(names) > 0 {
		test, _, _ := strings.Cut(names[0], "/")
		if strings.HasPrefix(test, "Benchmark") {
			return append(command, "-run", "^$", "-bench", "^"+test+"$")
		}
		// A suite's method is run by a function whose name is not known here.
		if slices.ContainsFunc([]string{"Test", "Fuzz", "Example"}, func(prefix string) bool { return strings.HasPrefix(test, prefix) }) {
			command = append(command, "-run", "^"+regexp.QuoteMeta(test)+"$")
		}
	}
	return command
}

// cargoTest filters by the end of a test's path, which Cargo matches anywhere in it.
func cargoTest(file string, names []string) []string {
	command := []string{"cargo", "test"}
	if target, isTarget := strings.CutPrefix(strings.TrimSuffix(file, ".rs"), "tests/"); isTarget && !strings.Contains(target, "/") {
		command = append(command, "--test="+target)
	}
	if len(names) > 0 {
		command = append(command, strings.Join(names, "::"))
	}
	return command
}

// npmTest runs the whole file, since each runner has its own flag for one test.
func npmTest(file string, _ []string) []string { return []string{"npm", "test", "--", asPath(file)} }

// asPath keeps a path from being read as an option, or as a file of options.
func asPath(file string) string {
	if strings.HasPrefix(file, "-") || strings.HasPrefix(file, "@") {
		return "./" + file
	}
	return file
}

var plainWord = lazy.Regexp(`^[\w./:=@+,-]+$`)

func quote(arguments ...string) string {
	quoted := make([]string, len(arguments))
	for i, argument := range arguments {
		if quoted[i] = argument; !plainWord().MatchString(argument) {
			quoted[i] = "'" + strings.ReplaceAll(argument, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
