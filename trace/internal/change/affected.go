package change

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// strength orders the priorities.
type strength int

const (
	weak strength = iota
	medium
	high
)

func (s strength) priority() report.Priority {
	return [...]report.Priority{report.PriorityReview, report.PriorityMedium, report.PriorityHigh}[s]
}

// candidate is a file outside the diff, and all the evidence that it needs a look.
type candidate struct {
	path    string
	reasons []reason
	// score ranks it within its priority.
	score float64
}

type reason struct {
	strength
	report.Evidence
}

func fromCode(s strength, confidence report.Confidence, changed *File, text string) reason {
	return reason{s, report.Evidence{Source: report.FromCode, Priority: s.priority(), Confidence: confidence, Changed: changed.Path, Reason: text}}
}

func fromHistory(s strength, changed *File, text string) reason {
	return reason{s, report.Evidence{Source: report.FromHistory, Priority: s.priority(), Confidence: report.Heuristic, Changed: changed.Path, Reason: text}}
}

// finder gathers the candidates of one diff.
type finder struct {
	*Diff
	history    *History
	candidates map[string]*candidate
	// baseNames counts the files of each base name.
	baseNames map[string]int
}

// Affected returns the files outside the diff that its code or its history points to, strongest first.
func (d *Diff) Affected(history *History) []report.AffectedFile {
	f := &finder{Diff: d, history: history, candidates: map[string]*candidate{}, baseNames: map[string]int{}}
	for _, file := range d.After.Files.Files {
		f.baseNames[path.Base(file.Path)]++
	}
	for _, file := range d.Files {
		if file.now == "" {
			f.baseNames[path.Base(file.Path)]++
		}
	}
	subjects := map[string]bool{}
	for _, file := range d.Files {
		subjects[subjectOf(file.Path)] = true
		f.addUsers(file)
		f.addCompanions(file)
	}
	ranked := slices.Collect(maps.Values(f.candidates))
	for _, c := range ranked {
		slices.SortStableFunc(c.reasons, func(a, b reason) int { return cmp.Compare(b.strength, a.strength) })
		c.score += busyWeight * history.activity(c.path)
		if subjects[subjectOf(c.path)] {
			c.score += namesakeWeight
		}
	}
	slices.SortFunc(ranked, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.reasons[0].strength, a.reasons[0].strength), cmp.Compare(rounded(b.score), rounded(a.score)), strings.Compare(a.path, b.path))
	})
	affected := make([]report.AffectedFile, len(ranked))
	for i, c := range ranked {
		affected[i] = report.AffectedFile{Path: c.path, Priority: c.reasons[0].priority()}
		for _, r := range c.reasons {
			affected[i].Reasons, affected[i].Evidence = append(affected[i].Reasons, r.Reason), append(affected[i].Evidence, r.Evidence)
		}
	}
	return affected
}

var testAffix = lazy.Regexp(`^tests?_|[._-](tests?|spec)$|Tests?$`)

// subjectOf returns what a file is named for, which a header, a source file and their test have in common.
func subjectOf(file string) string {
	name := path.Base(file)
	return testAffix().ReplaceAllString(cmp.Or(strings.TrimSuffix(name, path.Ext(name)), name), "")
}

// rounded keeps the last bits of a sum, which differ between processors, out of the order.
func rounded(score float64) float64 { return math.Round(score * 1e6) }

// A score is about the chance that a file changes with the diff. History gives the main part, and these add to it.
const (
	// useWeight is for the first changed symbol that a file uses. Further ones add less and less.
	useWeight = 0.05
	// importWeight is for an import, and for a use that is only guessed.
	importWeight = 0.02
	// namesakeWeight is for a name such as test_store.py beside store.py.
	namesakeWeight = 0.2
	// busyWeight is for being in every recent change.
	busyWeight = 0.5
)

// note records evidence for a file, unless it is in the diff or is gone.
func (f *finder) note(file string, score float64, r reason) {
	if _, exists := f.After.Files.Find(file); !exists || f.byNew[file] != nil {
		return
	}
	c := f.candidates[file]
	if c == nil {
		c = &candidate{path: file}
		f.candidates[file] = c
	}
	c.reasons = append(c.reasons, r)
	c.score += score
}

// short names a changed file by its base name, where no other file has that.
func (f *finder) short(file *File) string {
	if name := path.Base(file.Path); f.baseNames[name] == 1 {
		return name
	}
	return file.Path
}

// addUsers notes the files that use a changed symbol, and those that only import the file.
func (f *finder) addUsers(file *File) {
	type group struct {
		user, how, fate string
		guessed         bool
	}
	var groups []group
	names, sure := map[group][]string{}, map[string]bool{}
	weakest := map[group]report.Confidence{}
	for _, u := range f.usesOf(file) {
		g := group{u.by, u.how, u.fate, u.guessed()}
		if names[g] == nil {
			groups = append(groups, g)
			weakest[g] = u.confidence
		}
		weakest[g] = weakest[g].Weaker(u.confidence)
		names[g] = append(names[g], strings.ReplaceAll(u.symbol, "::", "."))
		sure[u.by] = sure[u.by] || !u.guessed()
	}
	for _, g := range groups {
		text := fmt.Sprintf("%s %s, %s %s", g.how, words.Some(names[g]), g.fate, f.short(file))
		if g.guessed {
			f.note(g.user, importWeight, fromCode(weak, weakest[g], file, "perhaps "+text+" (matched by name only)"))
		} else {
			f.note(g.user, useWeight*math.Log2(float64(1+len(names[g]))), fromCode(high, weakest[g], file, text))
		}
	}
	for _, u := range f.importersOf(file) {
		text := fmt.Sprintf("%s %s", u.how, f.short(file))
		if file.Status == report.StatusDeleted || file.Status == report.StatusRenamed {
			text = fmt.Sprintf("%s %s, which is %s", u.how, file.old, file.Status)
		}
		switch {
		case sure[u.by]:
		case u.guessed():
			f.note(u.by, importWeight, fromCode(weak, u.confidence, file, "perhaps "+text))
		default:
			f.note(u.by, importWeight, fromCode(medium, u.confidence, file, text))
		}
	}
}

// addCompanions notes the files that changed together with one in the past.
func (f *finder) addCompanions(file *File) {
	total := len(f.history.byFile[file.old])
	for _, c := range f.history.companions(file.old) {
		s := weak
		if c.together >= 2 && 2*c.together >= total {
			s = medium
		}
		text := fmt.Sprintf("changed together with %s in %d of its last %d changes (%.0f%%)", f.short(file), c.together, total, math.Round(100*float64(c.together)/float64(total)))
		if total == 1 {
			text = fmt.Sprintf("changed together with %s in its only change", f.short(file))
		}
		f.note(c.path, c.share, fromHistory(s, file, text))
	}
}
