package change

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/report"
)

// hintKind is a circumstance that makes a file likelier to change, without tying it to what changed.
type hintKind int

// The kinds of hint, in the order in which they are shown.
const (
	namesake hintKind = iota
	busy
	likeName
	dependency
	sameFolder
)

// A file is busy if it was in busyLeast of the repository's last busySpan changes.
const (
	busyLeast = 3
	busySpan  = 20
)

// hint keeps the first hint of each kind.
func (c *candidate) hint(kind hintKind, changed, text string) {
	if c.hints == nil {
		c.hints = map[hintKind]report.Evidence{}
	}
	_, known := c.hints[kind]
	if !known {
		c.hints[kind] = report.Evidence{
			Source: report.FromHint, Priority: report.PriorityReview, Confidence: report.Heuristic,
			Changed: changed, Reason: text,
		}
	}
}

// sufficientHints returns the hints if they are reason enough to name the file. The weaker kinds need a second hint.
func (c *candidate) sufficientHints() []report.Evidence {
	kinds := slices.Sorted(maps.Keys(c.hints))
	if len(kinds) == 1 && kinds[0] != namesake && kinds[0] != busy {
		return nil
	}
	var hints []report.Evidence
	for _, kind := range kinds {
		hints = append(hints, c.hints[kind])
	}
	return hints
}

// addHints comes after all other evidence, since its last steps only add to the candidates that there are.
func (f *finder) addHints() {
	names := newNameIndex(f.After.Files)
	for _, file := range f.Files {
		f.addLikeNames(file, names)
		f.addDependencies(file)
	}
	f.addActivity()
	f.addFolders()
}

func (f *finder) addLikeNames(file *File, names nameIndex) {
	parts := map[string]float64{}
	for other, likeness := range names.like(file.Path) {
		parts[other] = likeness * likeness
		if subjectOf(other) == subjectOf(file.Path) {
			f.candidate(other).hint(namesake, file.Path, "is named for the same thing as "+f.short(file))
		} else {
			f.candidate(other).hint(likeName, file.Path, "has a name like "+f.short(file))
		}
	}
	f.divide(nameWeight, parts)
}

// addDependencies hints at the files that a changed one imports, or whose symbols its changed symbols use.
func (f *finder) addDependencies(file *File) {
	code := f.After.Code
	users := []*codegraph.Vertex{code.File(file.now)}
	for _, symbol := range file.Symbols {
		users = append(users, code.Symbol(file.now, symbol.Name))
	}
	parts := map[string]float64{}
	for _, user := range users {
		for edge, used := range code.Outgoing(user) {
			if used.Path() != "" && used.Path() != file.now && edge.Confidence != report.Heuristic {
				parts[used.Path()] = 1
				f.candidate(used.Path()).hint(dependency, file.Path, "is used by "+f.short(file))
			}
		}
	}
	f.divide(dependencyWeight, parts)
}

func (f *finder) addActivity() {
	span := min(busySpan, f.history.Len())
	for file, count := range f.history.latest(span) {
		if count >= busyLeast {
			f.candidate(file).hint(busy, "", fmt.Sprintf("was in %d of the repository's last %d changes", count, span))
		}
	}
	for _, c := range f.candidates {
		c.score += busyWeight * f.history.activity(c.path, slowDecay)
		c.score += latestWeight * f.history.activity(c.path, fastDecay)
	}
}

func (f *finder) addFolders() {
	sizes := map[string]int{}
	for _, file := range f.After.Files.Files {
		sizes[path.Dir(file.Path)]++
	}
	changed := map[string][]*File{}
	for _, file := range f.Files {
		folder := path.Dir(file.Path)
		changed[folder] = append(changed[folder], file)
	}
	for _, c := range f.candidates {
		folder := path.Dir(c.path)
		beside := changed[folder]
		if len(beside) > 0 {
			c.score += folderWeight * float64(len(beside)) / float64(sizes[folder])
			c.hint(sameFolder, beside[0].Path, "is in the folder of "+f.short(beside[0]))
		}
	}
}
