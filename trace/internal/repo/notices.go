package repo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/detect"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/words"
)

// Notices returns the limits of reading the repository.
func (r *Repo) Notices() []trace.Notice {
	var notices []trace.Notice
	for _, source := range slices.Concat(r.Externals, r.Siblings) {
		notices = append(notices, source.Notices...)
	}
	notices = slices.Concat(notices, r.Control().Notices, r.remarks)
	for _, t := range r.Config.Types {
		isOfType := func(item *trace.Item) bool { return item.Type == t.Name && item.IsLocal() }
		if !slices.ContainsFunc(r.Graph.Items(), isOfType) {
			notices = append(notices, trace.Noticef(codes.TypeEmpty, "none found: %s", LookedFor(t)))
		}
	}
	for _, glob := range r.unmatched() {
		if glob.Meant == "" {
			notices = append(notices, trace.Noticef(codes.GlobUnmatched, "%s", glob))
		}
	}
	return notices
}

// LookedFor says in words how the items of a type are found.
func LookedFor(t config.Type) string {
	form := `headings "Requirement N"`
	if t.ID != nil {
		form = fmt.Sprintf("IDs that match '%s'", t.ID)
	}
	return fmt.Sprintf("%s, by %s in %s", t.Label, form, cmp.Or(t.Files.String(), "any Markdown file"))
}

// Limits returns the findings that say why the graph may lack something.
func (r *Repo) Limits() []trace.Finding {
	return slices.DeleteFunc(slices.Concat(r.faults, r.leftOut(), r.Control().Findings), func(f trace.Finding) bool {
		return !f.Code.Has(codes.LimitsWalks)
	})
}

// leftOut returns a gap for each sign of code or requirements that were not taken in.
func (r *Repo) leftOut() []trace.Finding {
	var gaps []trace.Finding
	for _, source := range slices.Concat(r.Externals, r.Siblings) {
		gaps = append(gaps, source.Doubts...)
	}
	if r.Git != nil && r.Git.Unsupported() != nil {
		gaps = append(gaps, finding.At(codes.GitUnread, config.FileName, 1, "git",
			finding.Say("git: NOT READ — %v; tracked files that an ignore pattern matches are not scanned", r.Git.Unsupported()),
			"check a clone that can be read, or make sure that git tracks no such file and waive this"))
	}
	for _, glob := range r.unmatched() {
		if glob.Meant != "" {
			gaps = append(gaps, finding.At(codes.GlobMistaken, config.FileName, 1, glob.Glob.String(),
				finding.Say("%s: '%s' matches no file, but nearly matches %s", glob.Key, glob.Glob, glob.Meant),
				"correct it, or remove it"))
		}
	}
	for _, family := range detect.UntypedFamilies(r.Scanned.Files) {
		gaps = append(gaps, finding.At(codes.FamilyUntyped, family.Path, family.Line, family.IDs[0],
			finding.Say("NOT TRACED — %s in %s read as requirements, but no type has such IDs",
				words.Some(family.IDs), family.Path),
			"add a type for them under types, or exclude the file"))
	}
	return gaps
}

func (r *Repo) findUnmatched() []config.Unmatched {
	var paths []string
	for _, file := range r.Scanned.Files {
		paths = append(paths, file.Path)
	}
	for _, unread := range r.Scanned.Unread {
		paths = append(paths, unread.Path)
	}
	return r.Config.UnmatchedCode(paths)
}

// Unread names what the repository itself holds or configures, and was not read although the trace depends on it.
func (r *Repo) Unread() []string {
	var unread []string
	for _, u := range r.Scanned.Unread {
		if u.Traced && u.Deliberate {
			unread = append(unread, fmt.Sprintf("%s: %s; %s", u.Path, u.Cause, u.Fix))
		}
	}
	for _, glob := range r.unmatched() {
		if glob.Misspelt {
			unread = append(unread, glob.String())
		}
	}
	return append(unread, r.Control().Doubts...)
}
