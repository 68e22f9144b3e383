package extract

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
)

// NotUnderstood returns the finding for a part of a file that its format's reader could not take in.
func NotUnderstood(path string, line int, cause, fix string) trace.Finding {
	return finding.At(codes.UnreadPart, path, line, "", finding.Say("%s", cause), fix)
}

// Locate says where a line of a converted page stands in its file.
type Locate func(line int) (sheet string, lineOrRow int)

// Relocate gives all that was found on a converted page its place in the file.
func (f *File) Relocate(locate Locate) {
	for i := range f.Declarations {
		locate.declaration(&f.Declarations[i])
	}
	for i := range f.Runs {
		run := &f.Runs[i]
		_, first := locate(run.Line - run.Above)
		run.Sheet, run.Line = locate(run.Line)
		run.Above = run.Line - first
	}
	for i := range f.Words {
		f.Words[i].Sheet, f.Words[i].Line = locate(f.Words[i].Line)
	}
	for i := range f.NearIDs {
		f.NearIDs[i].Sheet, f.NearIDs[i].Line = locate(f.NearIDs[i].Line)
	}
	for i := range f.Loose {
		f.Loose[i].Sheet, f.Loose[i].Line = locate(f.Loose[i].Line)
	}
	for i := range f.Tags {
		f.Tags[i].Sheet, f.Tags[i].Line = locate(f.Tags[i].Line)
	}
	for i := range f.Untyped {
		_, f.Untyped[i].Line = locate(f.Untyped[i].Line)
	}
	locate.findings(f.Findings)
	f.Examples, f.Off, f.Doubtful = locate.stretches(f.Examples), locate.stretches(f.Off), locate.stretches(f.Doubtful)
}

// declaration copies the lists that it changes, since an item and one within it may share them.
func (locate Locate) declaration(d *Declaration) {
	item := &d.Item
	if d.Row != nil {
		_, last := locate(item.Line + d.Row.Continued)
		_, first := locate(item.Line)
		d.Row.Continued = last - first
	}
	item.Sheet, item.Line = locate(item.Line)
	_, item.FirstLine = locate(item.FirstLine)
	_, item.LastLine = locate(item.LastLine)
	_, d.TextLine = locate(d.TextLine)
	item.Fields, item.Figures = slices.Clone(item.Fields), slices.Clone(item.Figures)
	for i := range item.Fields {
		_, item.Fields[i].Line = locate(item.Fields[i].Line)
	}
	for i := range item.Figures {
		_, item.Figures[i].Line = locate(item.Figures[i].Line)
	}
	d.Citations, d.Faults = slices.Clone(d.Citations), slices.Clone(d.Faults)
	for i := range d.Citations {
		d.Citations[i].Sheet, d.Citations[i].Line = locate(d.Citations[i].Line)
	}
	locate.findings(d.Faults)
}

func (locate Locate) findings(findings []trace.Finding) {
	for i := range findings {
		findings[i].Sheet, findings[i].Line = locate(findings[i].Line)
	}
}

func (locate Locate) stretches(stretches []Lines) []Lines {
	for i := range stretches {
		_, stretches[i].First = locate(stretches[i].First)
		_, stretches[i].Last = locate(stretches[i].Last)
	}
	return stretches
}
