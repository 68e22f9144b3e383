package change

import (
	"fmt"
	"math"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// guessedPart is what a guessed use or import counts for, where a sure import counts for 1.
const guessedPart = 0.5

func fromCode(priority report.Priority, confidence report.Confidence, changed *File, text string) report.Evidence {
	return report.Evidence{
		Source: report.FromCode, Priority: priority, Confidence: confidence, Changed: changed.Path, Reason: text,
	}
}

// addDependants notes the files that use a changed symbol, and those that only import the file.
func (f *finder) addDependants(file *File) {
	uses, importers := f.usesOf(file), f.importersOf(file)
	f.noteUses(file, uses)

	parts := map[string]float64{}
	symbols := map[string]int{}
	for _, u := range uses {
		if u.guessed() {
			parts[u.by] = guessedPart
			continue
		}
		symbols[u.by]++
		if !u.isInPlace() {
			f.candidate(u.by).stranded = true
		}
	}
	for _, u := range importers {
		if symbols[u.by] == 0 {
			parts[u.by] = max(parts[u.by], f.noteImport(file, u))
		}
	}
	// Each further symbol that a file uses adds less.
	users := map[string]float64{}
	for user, count := range symbols {
		users[user] = math.Log2(float64(1 + count))
		parts[user] = users[user]
	}
	delete(users, file.Path)
	delete(parts, file.Path)
	f.divide(dependantWeight, parts)
	f.markBrokenImports(file)
	// Without a diff, nothing says which symbols will be edited.
	if file.Status != report.StatusAssumed {
		f.divide(changedUseWeight, users)
	}
}

// noteUses gives each user one reason for all the symbols that it uses in the same way.
func (f *finder) noteUses(file *File, uses []use) {
	type group struct {
		user, how, fate string
		guessed         bool
	}
	var groups []group
	names := map[group][]string{}
	weakest := map[group]report.Confidence{}
	for _, u := range uses {
		g := group{u.by, u.how, u.fate, u.guessed()}
		if names[g] == nil {
			groups = append(groups, g)
			weakest[g] = u.confidence
		}
		weakest[g] = weakest[g].Weaker(u.confidence)
		names[g] = append(names[g], strings.ReplaceAll(u.symbol, "::", "."))
	}
	for _, g := range groups {
		text := fmt.Sprintf("%s %s, %s %s", g.how, words.Some(names[g]), g.fate, f.short(file))
		if g.guessed {
			f.note(g.user, fromCode(report.PriorityReview, weakest[g], file, "perhaps "+text+" (matched by name only)"))
		} else {
			f.note(g.user, fromCode(report.PriorityHigh, weakest[g], file, text))
		}
	}
}

// noteImport notes a file that imports a changed one, and returns what that counts for.
func (f *finder) noteImport(file *File, u use) float64 {
	text := fmt.Sprintf("%s %s", u.how, f.short(file))
	if file.Status == report.StatusDeleted || file.Status == report.StatusRenamed {
		text = fmt.Sprintf("%s %s, which is %s", u.how, file.old, file.Status)
	}
	if u.guessed() {
		f.note(u.by, fromCode(report.PriorityReview, u.confidence, file, "perhaps "+text))
		return guessedPart
	}
	f.note(u.by, fromCode(report.PriorityMedium, u.confidence, file, text))
	return 1
}

// markBrokenImports marks the files that imported a deleted or renamed file itself, and no longer reach it.
// An import of the package that held it may still be whole.
func (f *finder) markBrokenImports(file *File) {
	if file.old == file.now {
		return
	}
	reaching := map[string]bool{}
	for _, user := range f.After.Code.Incoming(f.After.Code.File(file.now)) {
		reaching[user.Path()] = true
	}
	for edge, user := range f.Before.Code.Incoming(f.Before.Code.File(file.old)) {
		if edge.Kind == codegraph.Imports && edge.Confidence != report.Heuristic && !reaching[user.Path()] {
			f.candidate(user.Path()).stranded = true
		}
	}
}
