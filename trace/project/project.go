// Package project is the front door to tracemark: Open a repository, then call
// one method for each query. It returns data, and writes nothing but a cache that it is given.
package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cache"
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
	// Baseline names the tag to judge frozen items against, instead of the latest. Open fails if it cannot.
	Baseline string
	// Results holds the paths of test reports, absolute or relative to the folder that is opened.
	Results []string
	// AcrossRepos reads the siblings, and theirs in turn, as one graph with this repository.
	AcrossRepos bool
	// CodeGraph has Risk run the CodeGraph program that is on the PATH. No setting in a repository turns it on.
	CodeGraph bool
	// Cache is the absolute path of a folder in which to keep parsed code between runs, or "". It never changes an answer.
	Cache string
}

// Project is one scan of a working tree. Its methods are safe for concurrent use.
// Some queries read files and git again, so it is for one state of the disk: a [Stamp] tells when that is over.
type Project struct {
	// member is this repository.
	*member
	options Options
	// members holds this repository and, across repositories, every sibling, nearest first.
	members []*member
	// graph holds the items and links of all the members.
	graph *trace.Graph
	// inferred is set when there is no configuration file.
	inferred bool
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
	// roster holds the siblings that were read for any of its snapshots.
	roster *roster
	cache  cache.Folder
}

// Open scans the project that holds dir. Its root is the nearest folder upward
// with a .tracemark.yaml, else the top of the git repository, else dir.
func Open(dir string, options Options) (_ *Project, err error) {
	p := &Project{member: &member{checkedOut: true}, options: options}
	p.members = []*member{p.member}
	if p.location, err = locate(dir); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, p.Close())
		}
	}()
	p.cache = p.cacheAt(options.Cache)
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
	p.config, p.current = c, &snapshot{location: &p.location, files: files, config: c}
	if err := p.current.scan(p.scanOptions()); err != nil {
		return nil, err
	}
	if options.AcrossRepos {
		p.federate()
	} else {
		p.link(options.Baseline)
		p.graph = p.current.Graph
	}
	if options.Baseline != "" && p.control().Err != nil {
		return nil, fmt.Errorf("cannot judge the baselines: %w", p.control().Err)
	}
	if err := p.readResults(); err != nil {
		return nil, err
	}
	p.risk = sync.OnceValues(p.loadRisk)
	return p, nil
}

// Close releases the files that reading git's history opened, in the siblings too.
func (l *location) Close() error {
	var errs []error
	for _, m := range l.roster.take() {
		errs = append(errs, m.Close())
	}
	if l.repo != nil {
		errs = append(errs, l.repo.Close())
	}
	return errors.Join(errs...)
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
	l.root, l.roster = findRoot(l.dir), &roster{}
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
	// The faults of a configuration quote it. Roots in one git repository may share one.
	if resolved, err := filepath.EvalSymlinks(filepath.Join(folder, config.FileName)); err == nil && !isBelow(cmp.Or(tree.FindTop(folder), folder), resolved) {
		return nil, fmt.Errorf("%s is a symlink that leads out of the repository; put the file itself there", shownAs)
	}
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
	c, err := config.Parse(shownAs, text)
	if err == nil {
		c.StartPathsAt(folder)
	}
	return c, err
}
