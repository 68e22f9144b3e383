package typed

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// Stamp is what tells a run from another: its dates and its builds, however they are written.
type Stamp struct {
	Days []Day
	// Builds holds each from its first digit on, so that "build 41" and "b41" are one.
	Builds []string
}

var (
	buildNumber = lazy.Regexp(`\d(?:[\w.+-]*\w)?`)
	digits      = lazy.Regexp(`\d+`)
)

// StampOf returns the stamp that a run's remark and its details give.
func StampOf(run trace.Run) Stamp {
	var s Stamp
	if d, found := DayIn(run.Date); found {
		s.Days = append(s.Days, d)
	} else if digits().MatchString(run.Date) {
		s.Days = append(s.Days, Day{text: strings.ToLower(run.Date)})
	}
	builds := slices.Clone(run.Builds)
	for _, found := range fact().FindAllString(remarkOf(run.Result), -1) {
		if d, isDay := DayIn(found); isDay && dayAlone().MatchString(found) {
			s.Days = append(s.Days, d)
		} else {
			builds = append(builds, found)
		}
	}
	for _, written := range builds {
		written = strings.ToLower(written)
		if numbers := buildNumber().FindAllString(written, -1); numbers != nil {
			s.Builds = append(s.Builds, numbers...)
		} else if strings.Trim(written, " -–—") != "" {
			s.Builds = append(s.Builds, written)
		}
	}
	return s
}

// With returns the dates and builds of both stamps.
func (s Stamp) With(other Stamp) Stamp {
	return Stamp{Days: slices.Concat(s.Days, other.Days), Builds: slices.Concat(s.Builds, other.Builds)}
}

// AddsTo reports whether s has a date or a build that old lacks.
func (s Stamp) AddsTo(old Stamp) bool {
	return slices.ContainsFunc(s.Days, func(d Day) bool { return !slices.ContainsFunc(old.Days, d.mayRestate) }) ||
		slices.ContainsFunc(s.Builds, func(b string) bool { return !slices.Contains(old.Builds, b) })
}

// ByDay is positive if s is dated later than other, and 0 unless both are dated.
// isClear is false if the dates leave that open.
func (s Stamp) ByDay(other Stamp) (order int, isClear bool) {
	var orders []int
	for _, mine := range s.Days {
		for _, theirs := range other.Days {
			if order, isClear = mine.Compare(theirs); !isClear {
				return 0, false
			}
			orders = append(orders, order)
		}
	}
	if len(slices.Compact(orders)) > 1 {
		return 0, false
	}
	return order, true
}

// ByBuild is negative if s has a lower build than other, or else positive if it has a higher one.
// Only builds that differ in nothing but their numbers have an order.
func (s Stamp) ByBuild(other Stamp) (order int) {
	if len(s.Builds) != len(other.Builds) {
		return 0
	}
	for i, mine := range s.Builds {
		theirs := other.Builds[i]
		if mine == theirs || !slices.Equal(digits().Split(mine, -1), digits().Split(theirs, -1)) {
			continue
		}
		if order = trace.CompareIDs(mine, theirs); order < 0 {
			break
		}
	}
	return order
}
