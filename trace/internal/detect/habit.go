package detect

import (
	"path"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// This file finds the form in which a family is declared, among those in which it is also repeated.

// usualHabit returns the form in which most is said of a family's IDs, with each of them standing once.
func usualHabit(sightings []*sighting, established map[place]bool) habit {
	type use struct {
		habit
		folder, id string
	}
	weights, counts := map[use]int{}, map[use]int{}
	for _, s := range sightings {
		if s.isCommentary {
			continue
		}
		folder := path.Dir(s.file.path)
		for _, d := range s.declarations {
			u := use{habitOf(d), folder, d.Item.StableID()}
			weight := byName(s.file.path, weightOf(d))
			if s.marked[d.Item.ID] {
				weight *= 5
			}
			if established[place{s.file, u.habit}] {
				weight *= 10
			}
			weights[u] = max(weights[u], weight)
			counts[u]++
		}
	}
	// An ID counts once, in the folder where it weighs most.
	totals, counted := map[habit]int{}, map[use]int{}
	for u, weight := range weights {
		anywhere := use{habit: u.habit, id: u.id}
		gain := max(weight/counts[u]-counted[anywhere], 0)
		counted[anywhere] += gain
		totals[u.habit] += gain
	}
	best := habit{form: extract.Row, tentative: true}
	for _, tentative := range []bool{true, false} {
		for form := extract.Row; form > extract.Code; form-- {
			if h := (habit{form, tentative}); totals[h] > 0 && totals[h] >= totals[best] {
				best = h
			}
		}
	}
	return best
}

// weightOf says how much a declaration looks like an item's own.
func weightOf(d *declaration) int {
	const enough = 200
	weight := 20 + min(len(d.Item.Title)+len(d.Item.Text), enough)
	switch {
	case d.CitesOnly:
		return weight / 10
	case d.isNormative:
		weight += 3 * enough
	case d.Listed():
		weight /= 5
	}
	if d.Tentative && !d.WholeFile && d.Form != extract.Row {
		return weight / 2
	}
	return weight
}

var (
	documentFolder = lazy.Regexp(`(?i)(^|/)(docs?|specs?|specifications?|requirements?)/`)
	secondaryName  = lazy.Regexp(
		`(?i)trace?ab|traçab|matri[xcz]|\brtm\b|change ?log|report|review|summary|index|history`,
	)
)

// byName shifts a weight by what the path of a file suggests. That only decides between files that are nearly even.
func byName(file string, weight int) int {
	switch {
	case read.IsDelivered(file):
		// Where Markdown has the same items, the spreadsheet was probably made of it.
		return weight / 4
	case secondaryName().MatchString(path.Base(file)):
		return weight / 3
	case documentFolder().MatchString(file):
		return weight + weight/5
	}
	return weight
}
