package enrich

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// program is an installed CodeGraph, with the folder that it is asked about.
type program struct {
	path, root string
	// folders is the PATH that it is given. Its launcher looks for node there, and it looks for git.
	folders []string
	timeout time.Duration
}

// findProgram searches the folders of the PATH that no scanned repository has a say in.
func findProgram(root string, scanned ...string) (*program, *Gap) {
	isScanned := func(path string) bool {
		return mayLieIn(root, path) || slices.ContainsFunc(scanned, func(folder string) bool { return mayLieIn(folder, path) })
	}
	folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool {
		return !filepath.IsAbs(folder) || isScanned(folder)
	})
	for _, folder := range folders {
		path, err := exec.LookPath(filepath.Join(folder, "codegraph"))
		if err != nil || isScanned(path) {
			continue
		}
		if ext := strings.ToLower(filepath.Ext(path)); ext != "" && ext != ".exe" {
			return nil, &Gap{Incompatible, "the CodeGraph on the PATH is a " + ext + " file, which only a shell can run", "run tracemark and CodeGraph under WSL"}
		}
		return &program{path, root, folders, maxTime}, nil
	}
	return nil, &Gap{Missing, "there is no codegraph program on the PATH, outside the repository", "install it with " + install}
}

// mayLieIn reports whether a path is inside folder, as written or where its links lead, or leads nowhere.
func mayLieIn(folder, path string) bool {
	resolved, err := filepath.EvalSymlinks(path)
	return err != nil || liesIn(folder, resolved) || liesIn(folder, filepath.Clean(path))
}

func liesIn(folder, path string) bool {
	parent := filepath.Dir(path)
	return sameFile(folder, path) || parent != path && liesIn(folder, parent)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func (p *program) environment() []string {
	return append(os.Environ(),
		"PATH="+strings.Join(p.folders, string(filepath.ListSeparator)),
		"NoDefaultCurrentDirectoryInExePath=1", // Windows would otherwise try the repository's git.exe first.
		"DO_NOT_TRACK=1", "CODEGRAPH_TELEMETRY=0", "CODEGRAPH_NO_UPDATE_CHECK=1",
		"CODEGRAPH_NO_DOWNLOAD=1", // Its launcher would fetch a part that npm left out.
		"GIT_OPTIONAL_LOCKS=0",    // Its "git status" would rewrite git's index.
		"NO_COLOR=1",
	)
}

// run returns what one query prints. Each option is one word, "--name=value", and the operands follow "--".
func (p *program) run(query string, options []string, operands ...string) ([]byte, *Gap) {
	running, stop := context.WithTimeout(context.Background(), p.timeout)
	defer stop()
	cmd := exec.CommandContext(running, p.path, slices.Concat([]string{query, "--json"}, options, []string{"--"}, operands)...)
	output := &boundedOutput{overflow: stop}
	// It starts outside the repository, whose files would otherwise steer a version manager's launcher.
	cmd.Dir, cmd.Env, cmd.Stdout = filepath.Dir(p.path), p.environment(), output
	cmd.WaitDelay = p.timeout / 4
	err := runAsGroup(cmd)
	switch {
	case errors.Is(running.Err(), context.Canceled):
		return nil, truncated(fmt.Sprintf(`"codegraph %s" printed more than %d KiB`, query, maxOutput>>10))
	case err == nil:
		return output.kept.Bytes(), nil
	case running.Err() != nil:
		return nil, &Gap{TimedOut, fmt.Sprintf(`"codegraph %s" was stopped after %v`, query, p.timeout),
			"try again when the machine is less busy, or leave out --codegraph"}
	}
	return nil, incompatible(`"codegraph ` + query + `" failed`)
}

// boundedOutput keeps maxOutput bytes, and calls overflow if more come.
type boundedOutput struct {
	kept     bytes.Buffer
	overflow func()
}

func (b *boundedOutput) Write(more []byte) (int, error) {
	if b.kept.Len()+len(more) > maxOutput {
		b.overflow()
		return 0, bytes.ErrTooLarge
	}
	return b.kept.Write(more)
}
