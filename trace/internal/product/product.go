// Package product is several repositories as one graph, with one list of findings
// and one of notices. One repository is a product of one: its siblings are then no
// members, and only what they declare is read.
package product

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Options holds what bears on every query.
type Options struct {
	// Provenance has reports say which commit and which version of tracemark they come from.
	Provenance bool
	// Baseline names the tag to judge frozen items against, instead of the latest. Opening fails if it cannot.
	Baseline string
	// Results holds the paths of test reports, absolute or relative to the folder that is opened.
	Results []string
	// AcrossRepos reads the siblings, and theirs in turn, as one graph with this repository.
	AcrossRepos bool
	// CodeGraph lets risk run the CodeGraph program that is on the PATH. No setting in a repository turns it on.
	CodeGraph bool
	// Cache is the absolute path of a folder in which to keep parsed code between runs, or "".
	Cache string
	// CachesScan keeps there what each file holds, too. A gate leaves it unset, and so rests on the files alone.
	CachesScan bool
	// Unsaved holds texts to read in place of files, by absolute path without symlinks. The files need not exist.
	Unsaved map[string]string
	// Record, if set, is told of all that is read, also by later queries and by an opening that fails.
	Record *tree.Record
	// Memory, if set, saves reading and resolving again the files that are as the last opening found them.
	Memory *Memory
	// FilesRead, if set, counts the files that are opened on the disk, so that progress can be shown.
	FilesRead *atomic.Int64
	// FilesOnly leaves out all that git's tags and history say, so that an answer depends on the files alone.
	FilesOnly bool
}

// Product does not change once it is made, and is safe for concurrent use.
type Product struct {
	Options
	// Dir is the folder that was opened. Paths that a user types start there.
	Dir string
	// Own is the repository that holds Dir.
	Own *repo.Repo
	// Members holds that repository and, across repositories, every sibling, nearest first.
	Members []*Member
	// Graph holds the items and links of all the members.
	Graph *trace.Graph
	// Evidence is zero unless test reports were given, or there is a manual test or a typed result.
	Evidence Evidence

	// lacksVerdicts is set for another version than the one that the test reports are of.
	lacksVerdicts bool
	findings      func() []trace.Finding
	farSuspects   func() []farSuspect
	verdicts      func() map[trace.Ref]trace.Verdict
}

// Open reads the product that holds dir. The caller closes it.
func Open(dir string, options Options) (*Product, error) {
	if options.Memory != nil && options.Record == nil {
		options.Record = tree.NewRecord(dir)
	}
	disk := &tree.Disk{Unsaved: options.Unsaved, Record: options.Record, Opened: options.FilesRead}
	return openOrClose(disk, dir, options)
}

func openOrClose(disk *tree.Disk, dir string, options Options) (*Product, error) {
	p, err := open(disk, dir, options)
	if err != nil {
		return nil, errors.Join(err, disk.Close())
	}
	return p, nil
}

func open(disk *tree.Disk, dir string, options Options) (*Product, error) {
	dir, folder, err := Locate(disk, dir)
	if err != nil {
		return nil, err
	}
	if err := refuseUnfinishedRename(folder); err != nil {
		return nil, err
	}
	folder.Cache = repo.CacheFor(folder.Root, options.Cache)
	files, err := disk.Working(folder.Root, folder.Git)
	if err != nil {
		return nil, err
	}
	if options.Memory != nil {
		return options.Memory.open(dir, folder, files, options)
	}
	version, _, err := folder.Working(files, nil, nil)
	if err != nil {
		return nil, err
	}
	scan, err := options.scan(folder, version)
	if err != nil {
		return nil, err
	}
	return New(dir, scan, options)
}

func (o Options) scan(folder repo.Folder, version repo.Version) (*repo.Scan, error) {
	if o.CachesScan {
		return folder.ScanCached(version)
	}
	return folder.Scan(version, read.Options{})
}

// Locate returns dir as an absolute path, and the repository that holds it.
func Locate(disk *tree.Disk, dir string) (string, repo.Folder, error) {
	dir, err := tree.OpenFolder(dir)
	if err != nil {
		return "", repo.Folder{}, err
	}
	err = disk.StartIn(dir)
	if err != nil {
		return "", repo.Folder{}, err
	}
	root := repo.FindRoot(disk, dir)
	git, err := disk.OpenRepo(root)
	return dir, repo.Folder{Disk: disk, Root: root, Git: git}, err
}

// New makes a product of a scanned repository, and of its siblings if the options say so.
func New(dir string, scan *repo.Scan, options Options) (*Product, error) {
	own := ownReading(scan)
	readings := []*reading{own}
	if options.AcrossRepos {
		readings = readAll(own)
	}
	members := linkAll(readings, repo.Tags{Named: options.Baseline, None: options.FilesOnly})
	graph := members[0].Repo.Graph
	if options.AcrossRepos {
		graph = merge(members)
	}
	p := newProduct(dir, members, graph, options)
	if options.Baseline != "" && p.Own.Control().Err != nil {
		return nil, fmt.Errorf("cannot judge the baselines: %w", p.Own.Control().Err)
	}
	var err error
	p.Evidence, err = p.readEvidence()
	return p, err
}

func newProduct(dir string, members []*Member, graph *trace.Graph, options Options) *Product {
	p := &Product{Options: options, Dir: dir, Own: members[0].Repo, Members: members, Graph: graph}
	p.findings = sync.OnceValue(p.findAll)
	p.farSuspects = sync.OnceValue(p.findFarSuspects)
	p.verdicts = sync.OnceValue(p.indexVerdicts)
	return p
}

// At returns the product of one that another version of the own repository makes.
// The test reports judge today's files alone, so it has only their notices.
func (p *Product) At(version *repo.Repo) *Product {
	if version == p.Own {
		return p
	}
	own := ownReading(version.Scan)
	own.siblings = p.Members[0].siblings
	then := newProduct(p.Dir, []*Member{newMember(own, version, version)}, version.Graph, Options{})
	then.lacksVerdicts = true
	then.Evidence.Notices = p.Evidence.Notices
	return then
}

// Close releases the files that reading git opened, in the siblings too.
func (p *Product) Close() error { return p.Own.Disk.Close() }

// Member returns the member whose items have that Repo, or nil.
func (p *Product) Member(name string) *Member {
	if i := slices.IndexFunc(p.Members, func(m *Member) bool { return m.Name == name }); i >= 0 {
		return p.Members[i]
	}
	return nil
}

// Checkouts returns the members that have files, and so a Repo.
func (p *Product) Checkouts() []*Member {
	return slices.DeleteFunc(slices.Clone(p.Members), func(m *Member) bool { return m.Repo == nil })
}

// Follows reports whether an item is declared by a member, whose links are then in the graph.
func (p *Product) Follows(item *trace.Item) bool {
	return item.IsLocal() || (!item.External && item.Type != trace.TypeUnknown && p.Member(item.Repo) != nil)
}

// FromRoot reads an argument as a path from the folder that was opened, as a shell completes it.
func (p *Product) FromRoot(typed string) string {
	file, test, isTest := strings.Cut(typed, "::")
	if !filepath.IsAbs(file) {
		file = filepath.Join(p.Dir, strings.ReplaceAll(file, `\`, "/"))
	}
	relative, err := filepath.Rel(p.Own.Root, file)
	if err != nil {
		return ""
	}
	relative = path.Clean(filepath.ToSlash(relative))
	if isTest {
		return relative + "::" + test
	}
	return relative
}
