package change

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// Since gives the time at which history starts, from that of the newest commit. No clock is read.
type Since func(newest time.Time) time.Time

var timeAgo = lazy.Regexp(`^(\d{1,5})[ .]+(day|week|month|year)s?(?:[ .]+ago)?$`)

// ParseSince reads a date, which is taken as UTC, or a span such as "1 year ago". "" is all of history.
func ParseSince(text string) (Since, error) {
	if text == "" {
		return func(time.Time) time.Time { return time.Time{} }, nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if date, err := time.Parse(layout, text); err == nil {
			return func(time.Time) time.Time { return date }, nil
		}
	}
	span := timeAgo().FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if span == nil {
		return nil, fmt.Errorf(`the time %q is not understood; give a date such as 2024-01-31, or days, weeks, months or years as in "1 year ago"`, text)
	}
	n, _ := strconv.Atoi(span[1]) // The pattern allows only digits.
	return func(newest time.Time) time.Time {
		newest = newest.UTC()
		switch span[2] {
		case "year":
			return newest.AddDate(-n, 0, 0)
		case "month":
			return newest.AddDate(0, -n, 0)
		case "week":
			return newest.AddDate(0, 0, -7*n)
		}
		return newest.AddDate(0, 0, -n)
	}, nil
}
