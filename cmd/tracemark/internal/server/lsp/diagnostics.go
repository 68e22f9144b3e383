package lsp

import (
	"cmp"
	"context"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/project"
)

// configuration is the file that a failure to read the project is shown on.
const configuration = ".tracemark.yaml"

// publisher sends the findings again after each edit, and when something changes on the disk.
type publisher struct {
	*server
	// sent holds what the editor shows, by path.
	sent   map[string][]protocol.Diagnostic
	record *project.Record
}

func (p *publisher) run(ctx context.Context) {
	// Looking at the disk is to take a fiftieth of the time at most.
	const leastPause, patience = time.Second, 50
	pause := leastPause
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.edited:
			p.publish(ctx)
		case <-time.After(pause):
			began := time.Now()
			isStale := p.isStale()
			pause = max(leastPause, patience*time.Since(began))
			if isStale {
				p.publish(ctx)
			}
		}
	}
}

func (p *publisher) isStale() bool {
	if p.record == nil {
		return false
	}
	_, isChanged := p.record.Changed()
	return isChanged
}

// publish sends only the files whose diagnostics differ.
func (p *publisher) publish(ctx context.Context) {
	now := p.diagnose()
	for file := range p.sent {
		if now[file] == nil {
			p.send(ctx, file, []protocol.Diagnostic{})
		}
	}
	for file, diagnostics := range now {
		if !reflect.DeepEqual(diagnostics, p.sent[file]) {
			p.send(ctx, file, diagnostics)
		}
	}
	p.sent = now
}

func (p *publisher) send(ctx context.Context, file string, diagnostics []protocol.Diagnostic) {
	// It fails only once the editor is gone, which ends the session.
	_ = p.client.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{URI: p.paths.addressOf(file), Diagnostics: diagnostics})
}

func (p *publisher) diagnose() map[string][]protocol.Diagnostic {
	byPath := map[string][]protocol.Diagnostic{}
	p.record = p.workspace.NewRecord()
	err := p.read(p.texts(), p.record, func(v view) error {
		for _, f := range v.Findings(v.isOpen) {
			if f.Waiver == nil {
				file := cmp.Or(f.Path, configuration)
				byPath[file] = append(byPath[file], v.diagnostic(f))
			}
		}
		return v.Unjudged()
	})
	if err != nil {
		byPath[configuration] = append(byPath[configuration], failures(err)...)
	}
	return byPath
}

func (v view) diagnostic(f trace.Finding) protocol.Diagnostic {
	d := newDiagnostic(v.rangeOf(f.Place), f.Message+"\n"+f.Fix)
	d.Code = protocol.String(f.Code)
	if f.Kind != codes.Violation {
		d.Severity = protocol.DiagnosticSeverityWarning
	}
	for _, related := range f.Related {
		d.RelatedInformation = append(d.RelatedInformation,
			protocol.DiagnosticRelatedInformation{Location: v.location(related), Message: render.Printable(related.String())})
	}
	return d
}

func newDiagnostic(at protocol.Range, message string) protocol.Diagnostic {
	lines := strings.Split(strings.TrimSpace(message), "\n")
	for i, line := range lines {
		lines[i] = render.Printable(line)
	}
	return protocol.Diagnostic{
		Range: at, Severity: protocol.DiagnosticSeverityError, Source: protocol.NewOptional("tracemark"),
		Message: protocol.String(strings.Join(lines, "\n")),
	}
}

var faultOfLine = regexp.MustCompile(`(?m)` + regexp.QuoteMeta(configuration) + `:(\d+): (.*)$`)

// failures has one diagnostic for each fault in the configuration, or else one for the whole error.
func failures(err error) (diagnostics []protocol.Diagnostic) {
	message := workspace.Cause(err)
	for _, fault := range faultOfLine.FindAllStringSubmatch(message, -1) {
		line, _ := strconv.Atoi(fault[1]) // One that is too long is the first.
		diagnostics = append(diagnostics, newDiagnostic(wholeLine(line), fault[2]))
	}
	if len(diagnostics) == 0 {
		diagnostics = append(diagnostics, newDiagnostic(wholeLine(1), message))
	}
	return diagnostics
}
