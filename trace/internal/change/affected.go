package change

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// A file's score is the sum of what each kind of evidence gives it. The unit is history's: a file that was the only
// other one in every change of a changed file gets nearly 1. docs/figures.md says how the weights were fitted.
const (
	// namesakeFactor multiplies the shared history of files such as store.py and test_store.py.
	namesakeFactor = 3

	// Each changed file divides these among the files that they apply to, so what is true of many says little.
	changedUseWeight = 0.25  // uses a symbol that the diff edits
	dependantWeight  = 0.1   // uses or imports the file
	traceWeight      = 0.14  // is linked to the same item
	nameWeight       = 0.14  // has a like name
	dependencyWeight = 0.065 // is used by the file
	folderWeight     = 0.04  // is in its folder

	// These are for being in every change of the repository: over the last few dozen, and over the last two or three.
	busyWeight   = 0.065
	latestWeight = 0.04
)

// hinted is how far down the list a file may stand on hints alone.
const hinted = 5

// candidate is a file outside the diff, and all the evidence that it needs a look.
type candidate struct {
	path string
	// evidence holds what code, history and the trace say, and hints the first hint of each kind.
	evidence []report.Evidence
	hints    map[hintKind]report.Evidence
	score    float64
	// stranded is set when it depends on something that is no longer where it looks for it.
	stranded bool
}

// finder gathers the candidates of one diff.
type finder struct {
	*Diff
	history    *History
	candidates map[string]*candidate
	// baseNames counts the files of each base name.
	baseNames map[string]int
}

// Affected returns the files outside the diff that are worth a look, likeliest first.
// touched holds the items that the diff touches.
func (d *Diff) Affected(history *History, touched []report.TouchedItem) []report.AffectedFile {
	f := &finder{Diff: d, history: history, candidates: map[string]*candidate{}, baseNames: map[string]int{}}
	for _, file := range d.After.Files.Files {
		f.baseNames[path.Base(file.Path)]++
	}
	for _, file := range d.Files {
		if file.now == "" {
			f.baseNames[path.Base(file.Path)]++
		}
	}
	for _, file := range d.Files {
		f.addDependants(file)
		f.addCompanions(file)
	}
	f.addLinked(touched)
	f.addHints()
	return f.list()
}

// list ranks the candidates, and leaves out those with too little to show for their score.
func (f *finder) list() []report.AffectedFile {
	affected := []report.AffectedFile{}
	for _, c := range slices.SortedFunc(maps.Values(f.candidates), compareCandidates) {
		evidence := c.evidence
		if len(evidence) == 0 && len(affected) < hinted {
			evidence = c.sufficientHints()
		}
		if len(evidence) == 0 {
			continue
		}
		slices.SortStableFunc(evidence, func(a, b report.Evidence) int { return a.Priority.Compare(b.Priority) })
		file := report.AffectedFile{Path: c.path, Priority: evidence[0].Priority, Evidence: evidence}
		for _, e := range evidence {
			file.Reasons = append(file.Reasons, e.Reason)
		}
		affected = append(affected, file)
	}
	return affected
}

// compareCandidates puts the stranded first, since they are broken whatever their history.
func compareCandidates(a, b *candidate) int {
	switch {
	case a.stranded && !b.stranded:
		return -1
	case b.stranded && !a.stranded:
		return 1
	}
	return cmp.Or(cmp.Compare(rounded(b.score), rounded(a.score)), strings.Compare(a.path, b.path))
}

// rounded keeps the last bits of a sum, which differ between processors, out of the order.
func rounded(score float64) float64 { return math.Round(score * 1e9) }

// candidate returns the entry of a file. For one that is in the diff or is gone, that is an entry which nothing keeps.
func (f *finder) candidate(file string) *candidate {
	c := f.candidates[file]
	if c != nil {
		return c
	}
	c = &candidate{path: file}
	_, exists := f.After.Files.Find(file)
	if exists && f.byNew[file] == nil {
		f.candidates[file] = c
	}
	return c
}

// note records evidence for a file.
func (f *finder) note(file string, evidence report.Evidence) {
	c := f.candidate(file)
	c.evidence = append(c.evidence, evidence)
}

// divide shares a weight among files by their parts. One part is held back, so that a lone file does not get it all.
func (f *finder) divide(weight float64, parts map[string]float64) {
	files := slices.Sorted(maps.Keys(parts))
	total := 1.0
	for _, file := range files {
		total += parts[file]
	}
	for _, file := range files {
		f.candidate(file).score += weight * parts[file] / total
	}
}

// short names a changed file by its base name, where no other file has that.
func (f *finder) short(file *File) string {
	name := path.Base(file.Path)
	if f.baseNames[name] == 1 {
		return name
	}
	return file.Path
}
