package snapshot

import (
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/resolve"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// patch is how a commit differs from a later one.
type patch struct {
	later *Snapshot
	git   *tree.Repo
	// files holds each file that differs. One that is absent here is zero.
	files map[string]tree.File
	// reread holds those paths, and the documents that show one of them as a figure.
	reread map[string]bool
	// items holds each ID that such a file declares on either side. One that is absent here is nil.
	items      map[string]*trace.Item
	byDocument map[string][]*trace.Item
	// edges holds the links that such files write here.
	edges map[end][]Edge
}

// end is an item, and a way to go from it.
type end struct {
	ref    trace.Ref
	upward bool
}

// Earlier returns the snapshot of a commit with the same configuration, given the files in which that differs.
// It returns nil if the commit must be read whole.
func (s *Snapshot) Earlier(deltas []tree.Delta, git *tree.Repo) (*Snapshot, error) {
	scan, err := s.scan.With(deltas, git)
	if err != nil {
		return nil, err
	}
	p := &patch{
		later: s, git: git, files: map[string]tree.File{}, reread: map[string]bool{},
		items: map[string]*trace.Item{}, edges: map[end][]Edge{},
	}
	for _, delta := range deltas {
		p.files[delta.Path()] = delta.New
		p.reread[delta.Path()] = true
	}
	for _, file := range scan.Files {
		if slices.ContainsFunc(file.Figures, p.differs) {
			p.reread[file.Path] = true
		}
	}
	for changed := range p.reread {
		p.noteDeclared(s.scan.File(changed))
		p.noteDeclared(scan.File(changed))
	}
	part := s.whole.Targets.Resolve(p.filesToResolve(scan), func(path string) bool { return p.reread[path] })
	if part == nil {
		return nil, nil
	}
	earlier := &Snapshot{Config: s.Config, scan: scan, whole: s.whole, patch: p}
	p.take(part, earlier)
	return earlier, nil
}

func (p *patch) differs(path string) bool {
	_, found := p.files[path]
	return found
}

// noteDeclared takes the IDs of a file, which may be nil, as absent until they are resolved.
func (p *patch) noteDeclared(file *extract.File) {
	if file == nil {
		return
	}
	for _, run := range file.Runs {
		p.items[ident.Stable(run.ID)] = nil
		p.items[path.Base(path.Dir(file.Path))+"/"+ident.Stable(run.ID)] = nil
	}
	for i := range file.Declarations {
		item := &file.Declarations[i].Item
		p.items[item.StableID()] = nil
		if t := p.later.Config.Type(item.Type); t != nil && t.Scope != "" {
			p.items[path.Base(path.Dir(file.Path))+"/"+item.StableID()] = nil
		}
	}
}

// filesToResolve returns the files that differ, and the documents that name one of their items as a declaration does.
func (p *patch) filesToResolve(scan *read.Result) []*extract.File {
	whole := p.later.whole
	if whole.naming == nil {
		whole.naming = map[string][]string{}
		for _, file := range whole.Scan.Files {
			whole.noteNames(file)
		}
	}
	paths := maps.Clone(p.reread)
	for path := range p.files {
		whole.noteNames(scan.File(path))
	}
	for id := range p.items {
		for _, path := range whole.naming[id] {
			paths[path] = true
		}
	}
	var files []*extract.File
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if file := scan.File(path); file != nil {
			files = append(files, file)
		}
	}
	return files
}

// noteNames takes a version of a file, which may be nil.
func (w *indexed) noteNames(file *extract.File) {
	if file == nil {
		return
	}
	for i := range file.Declarations {
		declared := &file.Declarations[i]
		id := declared.Item.StableID()
		if declared.Form != extract.Code && !slices.Contains(w.naming[id], file.Path) {
			w.naming[id] = append(w.naming[id], file.Path)
		}
	}
}

func (p *patch) take(part *resolve.Part, files trace.Files) {
	var items []*trace.Item
	for _, item := range part.Items {
		if _, differs := p.items[item.StableID()]; differs {
			if !item.IsCode() {
				item.Files = files
			}
			p.items[item.StableID()] = item
			items = append(items, item)
		}
	}
	p.byDocument = byDocument(items)
	for _, link := range part.Links {
		from := p.stable(link.Downstream())
		to := p.stable(link.Upstream())
		p.edges[end{from, true}] = append(p.edges[end{from, true}], Edge{link, to})
		p.edges[end{to, false}] = append(p.edges[end{to, false}], Edge{link, from})
	}
}

// stable takes the revision out of the end of a link.
func (p *patch) stable(ref trace.Ref) trace.Ref {
	if item := p.later.whole.Graph.Item(ref); item != nil {
		return Ref(item)
	}
	if p.items[ref.ID] == nil {
		ref.ID = ident.Stable(ref.ID)
	}
	return ref
}

// ReadText reads a file of the version.
func (s *Snapshot) ReadText(path string) (string, error) {
	p := s.patchOf(path)
	switch {
	case p == nil:
		return s.whole.Files.ReadPath(path)
	case p.files[path].Path == "":
		return "", fs.ErrNotExist
	}
	return p.git.ReadText(p.files[path])
}

// Digest identifies the content of a file of the version.
func (s *Snapshot) Digest(path string) string {
	if p := s.patchOf(path); p != nil {
		return p.git.DigestOf(p.files[path])
	}
	return s.whole.Files.Digest(path)
}

// patchOf returns the nearest patch that has a file, or nil.
func (s *Snapshot) patchOf(path string) *patch {
	p := s.patch
	for p != nil && !p.differs(path) {
		p = p.later.patch
	}
	return p
}
