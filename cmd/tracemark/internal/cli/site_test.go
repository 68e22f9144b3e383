package cli

import (
	"strings"
	"testing"
	"time"
)

func TestProgressShowsOnlyInALongBuild(t *testing.T) {
	t.Parallel()
	for quietFor, want := range map[time.Duration]string{time.Hour: "", -time.Hour: "\rwriting the site: 25%\r\x1b[K"} {
		var terminal strings.Builder
		bar := &progress{to: &terminal, quietUntil: time.Now().Add(quietFor)}
		bar.show(1, 4)
		bar.erase()
		if terminal.String() != want {
			t.Errorf("got %q, want %q", &terminal, want)
		}
	}
}
