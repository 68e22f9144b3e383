// Package report holds the result of each query as plain, sorted data. Its JSON
// is the public schema, described in docs/schema. Lists are never nil.
package report

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
)

// Header is what every report starts with.
type Header struct {
	// Schema names the kind of report and the version of its format, as in "tracemark.impact/1".
	Schema string `json:"schema"`
	// Name is the repository's configured name, or "".
	Name       string         `json:"name"`
	Provenance *Provenance    `json:"provenance,omitempty"`
	Notices    []trace.Notice `json:"notices"`
	Scope
}

// Provenance says what a report was made from, and by what.
type Provenance struct {
	// Version is tracemark's.
	Version string `json:"version"`
	// Commit is "" outside git and before the first commit.
	Commit string `json:"commit"`
	// Dirty is set unless the files are known to be those of Commit.
	Dirty        bool         `json:"dirty"`
	ConfigDigest string       `json:"config_digest"`
	Results      []ResultFile `json:"results,omitempty"`
}

// ResultFile is a test report that verdicts were read from.
type ResultFile struct {
	Path   string `json:"path"`
	Digest string `json:"digest"`
}

// Trace is the whole graph.
type Trace struct {
	Header
	Items    []*trace.Item   `json:"items"`
	Links    []*trace.Link   `json:"links"`
	Findings []trace.Finding `json:"findings"`
	Verdicts []Verdict       `json:"verdicts,omitzero"`
	// Handover is nil without provenance, and across repositories.
	Handover *Handover `json:"handover,omitempty"`
}

// Verdict is the worst outcome of the tests that reach an item.
type Verdict struct {
	ID      string        `json:"id"`
	Repo    string        `json:"repo,omitempty"`
	Verdict trace.Verdict `json:"verdict"`
	// Typed is set when the verdict rests on a Result field that someone typed, not on a measured run.
	Typed bool `json:"typed,omitempty"`
}

// Ref returns the identity of the item judged.
func (v Verdict) Ref() trace.Ref { return trace.Ref{Repo: v.Repo, ID: v.ID} }

// OfWalks returns the notices for a report that follows links. It lists no suspects, so it need not say that some may be missing.
func (h Header) OfWalks() []trace.Notice {
	return slices.DeleteFunc(slices.Clone(h.Notices), func(n trace.Notice) bool { return n.Code == codes.SourceUndated })
}
