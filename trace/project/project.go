// Package project is the front door to tracemark: Open a repository, then call
// one method for each query. It returns data and never writes.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/detect"
	"github.com/tracemark/tracemark/trace/internal/results"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Options holds what bears on every query.
type Options struct {
	// Provenance has reports say which commit and which version of tracemark they come from.
	Provenance bool
	// Baseline names the tag to judge frozen items against, instead of the latest.
	Baseline string
	// Results holds the paths of test reports, absolute or relative to the folder that is opened.
	Results []string
	// CodeGraph has Risk run the CodeGraph program that is on the PATH. No setting in a repository turns it on.
	CodeGraph bool
}

// Project is one scan of a working tree. Its methods are safe for concurrent use.
// Some queries read files and git again, so it is for one state of the disk: a [Stamp] tells when that is over.
type Project struct {
	location
	options Options
	// current is the working tree.
	current *snapshot
	// inferred is set when there is no configuration file.
	inferred bool
	// control judges the working tree against its baselines.
	control func() *baseline.Judgement
	// risk loads what risk queries walk, on first use.
	risk func() (*riskSnapshot, error)
	// evidence is zero unless test reports were given.
	evidence    results.Evidence
	resultFiles []report.ResultFile
}

// location is where a project lies on disk.
type location struct {
	// dir is the folder that was opened, and root the project's, both absolute.
	dir, root string
	// repo is nil outside git.
	repo *tree.Repo
}

// Open scans the project that holds dir. Its root is the nearest folder upward
// with a .tracemark.yaml, else the top of the git repository, else dir.
func Open(dir string, options Options) (_ *Project, err error) {
	p := &Project{options: options}
	if p.location, err = locate(dir); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, p.Close())
		}
	}()
	files, err := tree.Working(p.root, p.repo)
	if err != nil {
		return nil, err
	}
	c, err := readConfig(p.root, config.FileName)
	if p.inferred = errors.Is(err, errNoConfig); p.inferred {
		var proposal *detect.Proposal
		if proposal, err = p.infer(files); err == nil {
			c = proposal.Config
		}
	}
	if err != nil {
		return nil, err
	}
	if p.current, err = p.scanWorkingTree(files, c); err != nil {
		return nil, err
	}
	if err := p.readResults(); err != nil {
		return nil, err
	}
	p.control = sync.OnceValue(func() *baseline.Judgement { return p.judge(p.current, options.Baseline) })
	p.risk = sync.OnceValues(p.loadRisk)
	return p, nil
}

// Close releases the files that reading git's history opened.
func (l *location) Close() error {
	if l.repo == nil {
		return nil
	}
	return l.repo.Close()
}

// Root returns the absolute path of the project's root.
func (l *location) Root() string { return l.root }

func locate(dir string) (l location, err error) {
	if l.dir, err = filepath.Abs(dir); err == nil {
		l.dir, err = filepath.EvalSymlinks(l.dir)
	}
	if info, statErr := os.Stat(l.dir); err != nil || statErr != nil || !info.IsDir() {
		return l, fmt.Errorf("%s is not a folder that can be opened", dir)
	}
	l.root = findRoot(l.dir)
	l.repo, err = tree.OpenRepo(l.root)
	return l, err
}

// findRoot does not look above the top of a git repository: a configuration there would not scan it.
func findRoot(dir string) string {
	top := tree.FindTop(dir)
	for at := dir; ; at = filepath.Dir(at) {
		if _, err := os.Lstat(filepath.Join(at, config.FileName)); err == nil || at == top {
			return at
		}
		if at == filepath.Dir(at) {
			return dir
		}
	}
}

var errNoConfig = errors.New("there is none")

// readConfig reads the configuration in a folder; shownAs is its path in messages.
func readConfig(folder, shownAs string) (*config.Config, error) {
	text, err := tree.ReadFile(filepath.Join(folder, config.FileName))
	if _, statErr := os.Lstat(filepath.Join(folder, config.FileName)); errors.Is(statErr, fs.ErrNotExist) {
		err = errNoConfig
		// Inferring a configuration beside one with a slip in its name would turn its rules off.
		for _, slip := range []string{".tracemark.yml", "tracemark.yaml", "tracemark.yml", ".tracemark.yaml.txt"} {
			if text, err := tree.ReadFile(filepath.Join(folder, slip)); err == nil && text != "" {
				return nil, fmt.Errorf("%s is not read; rename it to %s", slip, config.FileName)
			}
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", shownAs, err)
	}
	return config.Parse(shownAs, text)
}
