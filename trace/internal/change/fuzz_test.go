package change_test

import (
	"testing"
	"time"

	"github.com/tracemark/tracemark/trace/internal/change"
)

// FuzzSince holds that a span never starts after the commit that it counts back from.
func FuzzSince(f *testing.F) {
	for _, seed := range []string{"2024-01-31", "2024-01-31T10:00:00+02:00", "1 year ago", "99999.weeks"} {
		f.Add(seed)
	}
	newest := time.Date(2024, 3, 31, 0, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string) {
		since, err := change.ParseSince(text)
		if err != nil {
			return
		}
		if isDate := since(newest).Equal(since(newest.Add(time.Hour))); !isDate && since(newest).After(newest) {
			t.Errorf("it starts at %v", since(newest))
		}
	})
}
