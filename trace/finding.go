package trace

import (
	"fmt"

	"github.com/tracemark/tracemark/trace/codes"
)

// Place is a line of a file. Its path starts at the repository's root.
type Place struct {
	Path string `json:"path"`
	// Sheet is that of a workbook, whose Line is a row, or the name of a file in an archive. Elsewhere it is "".
	Sheet string `json:"sheet,omitempty"`
	Line  int    `json:"line"`
	// Columns is zero where it is not known. No report prints it, so that golden files outlive a reworded line.
	Columns Columns `json:"-"`
}

// Columns is a part of a line, in bytes counted from 1. End is the first byte after it.
type Columns struct{ Start, End int }

// String gives the form that editors follow, "docs/srs.md:12", or with a sheet "srs.xlsx[Safety]:12".
func (p Place) String() string {
	if p.Sheet != "" {
		return fmt.Sprintf("%s[%s]:%d", p.Path, p.Sheet, p.Line)
	}
	return fmt.Sprintf("%s:%d", p.Path, p.Line)
}

// Finding is something wrong in the scanned files, with its place and its fix.
type Finding struct {
	Code codes.Code `json:"code"`
	Kind codes.Kind `json:"kind"`
	ID   string     `json:"id"`
	Place
	Message string `json:"message"`
	Fix     string `json:"fix"`
	// Repo is the sibling that has the finding, or "". Path still starts at this repository's root.
	Repo string `json:"repo,omitempty"`
	// Rule names the coverage rule behind a gap.
	Rule string `json:"rule,omitempty"`
	// Candidates are the items that an ambiguous citation may mean.
	Candidates []string `json:"candidates,omitempty"`
	// Cause is the changed frozen item that made a suspect.
	Cause string `json:"cause,omitempty"`
	// Baseline is the tag that a finding about a frozen item was judged against.
	Baseline string `json:"baseline,omitempty"`
	// Fingerprint identifies the finding from run to run, however lines move and messages are reworded.
	Fingerprint string `json:"fingerprint"`
	// Known is set when the revision given to compare with had the finding too.
	Known bool `json:"known,omitempty"`
	// Waiver is set on a gap that someone has let pass.
	Waiver *Waiver `json:"waiver,omitempty"`

	// Related holds the other places that the message or the fix names, such as the first of two declarations.
	Related []Place `json:"-"`
	// Key tells a violation from others of its code, item and file. It holds the message's facts in fixed words.
	Key string `json:"-"`
	// Slip is set where another word would settle this finding.
	Slip *Slip `json:"-"`
	// Setting is set where one line of configuration would settle this finding and others like it.
	Setting Setting `json:"-"`
}

// Slip is a word as it is written, and as it was probably meant.
type Slip struct{ Written, Meant string }

// Setting is what many findings have in common. Those with an equal Setting have one cause.
type Setting struct {
	// Cause is a clause such as "IDs like TC-001 fit no type".
	Cause string
	// Key is the place in the configuration, such as "types", and Line is the YAML to put there.
	Key, Line string
}

// Waiver says who let a gap pass, when and why.
type Waiver struct {
	By     string `json:"by"`
	Date   string `json:"date"`
	Reason string `json:"reason"`
}

// Ref returns the identity of the item that the finding names, if that is of the finding's own repository.
func (f Finding) Ref() Ref { return Ref{Repo: f.Repo, ID: f.ID} }

// Notice is a limit of a run: something that was not read or not verified.
type Notice struct {
	Code    codes.Code `json:"code"`
	Message string     `json:"message"`
}

// Noticef returns a notice with a formatted message.
func Noticef(code codes.Code, format string, args ...any) Notice {
	return Notice{Code: code, Message: fmt.Sprintf(format, args...)}
}
