package change

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/tree"
)

// ReadText reads one side of a delta.
type ReadText func(tree.File) (string, error)

const (
	// alike is the share of their text that two files must have in common to be a rename, as in git.
	alike = 0.5
	// mostPairs bounds the comparisons within one group of files.
	mostPairs = 250_000
)

// JoinRenames makes one delta of each deleted file and the added file that it
// became, and sorts by path. It reports false if there were too many to compare them all.
func JoinRenames(deltas []tree.Delta, readOld, readNew ReadText) (joined []tree.Delta, complete bool) {
	r := renames{old: texts{readOld, map[string]lines{}}, now: texts{readNew, map[string]lines{}}}
	for _, d := range deltas {
		switch {
		case d.Old.Path == "":
			r.added = append(r.added, d.New)
		case d.New.Path == "":
			r.deleted = append(r.deleted, d.Old)
		default:
			r.joined = append(r.joined, d)
		}
	}
	identical := func(_, _ tree.File) float64 { return 1 }
	content := func(f tree.File) string { return string(f.Blob[:]) }
	// The narrow groups come first, so that a moved tree of like-named files never makes a large one.
	r.join(func(f tree.File) string { return content(f) + path.Base(path.Dir(f.Path)) + "/" + path.Base(f.Path) }, identical)
	r.join(func(f tree.File) string { return content(f) + path.Base(f.Path) }, identical)
	// Empty files are all identical, and that says nothing.
	empty := tree.BlobOf("")
	r.join(content, func(old, _ tree.File) float64 {
		if old.Blob == empty {
			return 0
		}
		return 1
	})
	r.join(func(f tree.File) string { return path.Base(f.Path) }, r.similarity)
	complete = r.join(func(tree.File) string { return "" }, r.similarity)
	for _, file := range r.added {
		r.joined = append(r.joined, tree.Delta{New: file})
	}
	for _, file := range r.deleted {
		r.joined = append(r.joined, tree.Delta{Old: file})
	}
	slices.SortFunc(r.joined, func(a, b tree.Delta) int { return strings.Compare(a.Path(), b.Path()) })
	return r.joined, complete
}

type renames struct {
	joined         []tree.Delta
	added, deleted []tree.File
	old, now       texts
}

// join pairs the files that share a key, most alike first. It reports false if it passed over a group for its size.
func (r *renames) join(key func(tree.File) string, likeness func(old, now tree.File) float64) (complete bool) {
	type pair struct {
		tree.Delta
		likeness float64
	}
	byKey := map[string][]tree.File{}
	for _, old := range r.deleted {
		byKey[key(old)] = append(byKey[key(old)], old)
	}
	added := map[string]int{}
	for _, now := range r.added {
		added[key(now)]++
	}
	var pairs []pair
	complete = true
	for _, now := range r.added {
		group := byKey[key(now)]
		if len(group)*added[key(now)] > mostPairs {
			complete = false
			continue
		}
		for _, old := range group {
			if share := likeness(old, now); share >= alike {
				pairs = append(pairs, pair{tree.Delta{Old: old, New: now}, share})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), cmp.Compare(commonEnd(b.Delta), commonEnd(a.Delta)))
	})
	taken := map[string]bool{}
	for _, p := range pairs {
		if !taken[p.Old.Path] && !taken[p.New.Path] {
			taken[p.Old.Path], taken[p.New.Path] = true, true
			r.joined = append(r.joined, p.Delta)
		}
	}
	isTaken := func(f tree.File) bool { return taken[f.Path] }
	r.added = slices.DeleteFunc(r.added, isTaken)
	r.deleted = slices.DeleteFunc(r.deleted, isTaken)
	return complete
}

// commonEnd counts the bytes with which both paths end, which tells apart the copies of a file in a moved folder.
func commonEnd(d tree.Delta) (n int) {
	a, b := d.Old.Path, d.New.Path
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

// similarity is the share of the larger file that is in lines that both have.
func (r *renames) similarity(old, now tree.File) float64 {
	a, b := r.old.of(old), r.now.of(now)
	larger := float64(max(a.size, b.size, 1))
	if float64(min(a.size, b.size)) < alike*larger {
		return 0
	}
	common := 0
	for line, size := range a.sizes {
		common += min(size, b.sizes[line])
	}
	return float64(common) / larger
}

// lines holds the bytes that each distinct line of a file takes up.
type lines struct {
	sizes map[string]int
	size  int
}

type texts struct {
	read  ReadText
	known map[string]lines
}

func (t texts) of(file tree.File) lines {
	l, done := t.known[file.Path]
	if !done {
		text, _ := t.read(file) // What has no text is like no other file, and stays added or deleted.
		l = lines{map[string]int{}, len(text)}
		for line := range strings.Lines(text) {
			l.sizes[line] += len(line)
		}
		t.known[file.Path] = l
	}
	return l
}
