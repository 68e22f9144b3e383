package typed

import (
	"slices"
	"strings"
	"time"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// Day is a date as someone typed it, perhaps with a time.
type Day struct {
	// readings holds each day that it may mean: 03/04/2026 has two, and what is not understood has none.
	readings []time.Time
	// clock is as "09:30", or "".
	clock string
	// text is set if there are no readings.
	text string
}

var (
	dayText  = lazy.Regexp(`(?i)\b(` + day + `)(?:(?:,? |t)(\d\d?:\d\d)|\b)`)
	dayAlone = lazy.Regexp(`^` + date + `$`)
	dayPart  = lazy.Regexp(`\d+|\pL+`)
)

// IsDay reports whether a cell is a date and nothing else. One such as 1.2.10 is rather a version.
func IsDay(cell string) bool {
	return dayAlone().MatchString(cell) && (!strings.Contains(cell, ".") || len(cell) >= len("1.2.2026"))
}

// DayIn returns the first date in a text.
func DayIn(text string) (_ Day, found bool) {
	match := dayText().FindStringSubmatch(text)
	if match == nil {
		return Day{}, false
	}
	var d Day
	if clock, err := time.Parse("15:04", match[2]); err == nil {
		d.clock = clock.Format("15:04")
	}
	parts := dayPart().FindAllString(match[1], -1)
	for i, part := range parts {
		if part[0] > '9' {
			parts[i] = part[:min(len(part), len("Jan"))]
		}
	}
	layouts := []string{"2006 1 2", "2 Jan 2006", "Jan 2 2006", "2 1 2006", "2 1 06"}
	// With dots, the day always comes before the month.
	if !strings.Contains(match[1], ".") {
		layouts = append(layouts, "1 2 2006", "1 2 06", "06 1 2")
	}
	for _, layout := range layouts {
		if reading, err := time.Parse(layout, strings.Join(parts, " ")); err == nil {
			d.readings = append(d.readings, reading)
		}
	}
	if len(d.readings) == 0 {
		d.text = strings.ToLower(match[1])
	}
	return d, true
}

// IsAfter reports whether d is after a day, given by its start in UTC, however d is read.
func (d Day) IsAfter(start time.Time) bool {
	return len(d.readings) > 0 && slices.MinFunc(d.readings, time.Time.Compare).After(start)
}

// mayRestate reports whether d may say no more than old does, in another form.
func (d Day) mayRestate(old Day) bool {
	isShared := slices.ContainsFunc(d.readings, func(t time.Time) bool {
		return slices.ContainsFunc(old.readings, t.Equal)
	})
	return (isShared || (d.text != "" && d.text == old.text)) && (d.clock == "" || d.clock == old.clock)
}

// Compare is positive if d is later than other. isClear is false if that depends on how they are read.
func (d Day) Compare(other Day) (order int, isClear bool) {
	if d.text == other.text && slices.EqualFunc(d.readings, other.readings, time.Time.Equal) {
		if d.clock == "" || other.clock == "" {
			return 0, true
		}
		return strings.Compare(d.clock, other.clock), true
	}
	var orders []int
	for i, mine := range d.readings {
		for n, theirs := range other.readings {
			// Two dates that can be read in the same ways are read alike.
			if i == n || len(d.readings) != len(other.readings) {
				orders = append(orders, mine.Compare(theirs))
			}
		}
	}
	if len(slices.Compact(orders)) != 1 {
		return 0, false
	}
	return orders[0], true
}
