package cli

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"
)

func TestShortWorkShowsNoProgress(t *testing.T) {
	t.Parallel()
	var terminal strings.Builder
	startProgress(&terminal, time.Hour).end()
	if terminal.Len() > 0 {
		t.Errorf("it wrote %q", terminal.String())
	}
}

func TestLongWorkShowsProgressAndErasesIt(t *testing.T) {
	t.Parallel()
	screen, terminal := io.Pipe()
	p := startProgress(terminal, 0)
	p.filesRead.Add(12)
	p.now("writing")
	lines := bufio.NewReader(screen)
	for line := ""; !strings.Contains(line, "writing (12 files read"); {
		line, _ = lines.ReadString(')')
	}
	go func() {
		p.end()
		_ = terminal.Close()
	}()
	if rest, _ := io.ReadAll(lines); !strings.HasSuffix(string(rest), "\r\x1b[K") {
		t.Errorf("it left %q", rest)
	}
}
