package rename

import (
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// version is a commit, or the working tree if its hash is zero.
type version struct {
	tree.Commit
	hash tree.Hash
	// count is how often it declares the ID. side is that of a lone declaration, and else unknown.
	count, side int
	isCounted   bool
}

// wasReplayedWith reports whether a commit was written, by the same person, before an earlier one was rebased.
func (v *version) wasReplayedWith(earlier *version) bool {
	return !v.hash.IsZero() && v.Authors[0] == earlier.Authors[0] && v.Authored.Before(earlier.Committed)
}

// versions reads each commit and each text once.
// What git cannot give counts as not there, which leaves a line in doubt.
type versions struct {
	own      *repo.Repo
	ancestry *tree.Ancestry
	byHash   map[tree.Hash]*version
	texts    map[tree.File]string
}

func newVersions(own *repo.Repo) *versions {
	return &versions{own: own, byHash: map[tree.Hash]*version{}, texts: map[tree.File]string{}}
}

// working has the parents that a commit of it would have: two, while a merge is under way.
func (vs *versions) working(readsHistory bool) *version {
	v := &version{side: unknownSide, isCounted: true}
	if vs.own.Git == nil || !readsHistory {
		return v
	}
	vs.ancestry = vs.own.Git.Ancestry()
	for _, name := range []string{"HEAD", "MERGE_HEAD"} {
		parent, err := vs.own.Git.Resolve(name)
		if err == nil {
			v.Parents = append(v.Parents, parent)
		}
	}
	return v
}

func (vs *versions) parentsOf(v *version) []*version {
	var parents []*version
	for _, hash := range v.Parents {
		if vs.byHash[hash] == nil {
			commit, err := vs.ancestry.Commit(hash)
			if err != nil {
				continue
			}
			vs.byHash[hash] = &version{Commit: commit, hash: hash, side: unknownSide}
		}
		parents = append(parents, vs.byHash[hash])
	}
	return parents
}

// fileOf returns the zero File if a version has none at a path.
func (vs *versions) fileOf(v *version, path string) tree.File {
	if v.hash.IsZero() {
		file, _ := vs.own.Files.Find(path)
		return file
	}
	file, _ := vs.own.Git.FileFromTop(v.hash, vs.own.Prefix()+path)
	if file.Path != "" {
		file.Path = path
	}
	return file
}

func (vs *versions) text(file tree.File) string {
	text, isKnown := vs.texts[file]
	switch {
	case isKnown || file.Path == "":
	case file.Blob.IsZero():
		text, _ = vs.own.Files.ReadText(file)
	default:
		text, _ = vs.own.Git.ReadText(file)
	}
	vs.texts[file] = text
	return text
}

func (vs *versions) changedFiles(parent, v *version) (paths []string, err error) {
	var deltas []tree.Delta
	if v.hash.IsZero() {
		deltas, err = vs.own.Git.DiffWorking(parent.hash, vs.own.Files)
	} else {
		deltas, err = vs.ancestry.Between(parent.Commit, v.Commit)
	}
	for _, delta := range deltas {
		paths = append(paths, delta.Path())
	}
	return paths, err
}
