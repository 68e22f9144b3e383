package read

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/words"
)

// Unread is a path that was not read.
type Unread struct {
	Path, Cause, Fix string
	// Traced is set when the configuration expects items there.
	Traced bool
	// Deliberate is set for what is never followed: symlinks and other repositories.
	Deliberate bool
}

func (r *Result) addUnreadFile(path string, err error, traced bool) {
	unread := Unread{Path: path, Cause: err.Error(), Traced: traced, Fix: "make it readable, or exclude it"}
	if past, isPast := errors.AsType[*limit.Error](err); isPast {
		unread.Cause, unread.Fix = past.Where(), past.Remedy+", or exclude the file"
	}
	if errors.Is(err, tree.ErrBinary) {
		if !traced {
			return
		}
		unread.Fix = "save it as UTF-8, or exclude it"
		if !MayBeDocument(path) && !lang.IsSource(path) {
			unread.Cause = "it is of no format that is read"
			unread.Fix = "save it as Markdown, CSV, XLSX or ReqIF, or exclude it"
		}
	}
	if errors.Is(err, errPointer) {
		if isMedia(path) {
			return
		}
		unread.Fix = `run "git lfs pull", or exclude it`
	}
	r.Unread = append(r.Unread, unread)
}

func (s *scanner) addSkip(r *Result, skip tree.Skip) {
	c := s.config
	isSibling := slices.ContainsFunc(c.Siblings, func(sibling config.Sibling) bool { return sibling.Path == skip.Path })
	if isSibling || c.Skips(skip.Path) || c.Exclude.Contain(skip.Path) {
		return
	}
	unread := Unread{Path: skip.Path, Traced: s.isTraced(skip.Path)}
	if skip.Reason == tree.Unreadable || skip.Reason == tree.Repository || ((skip.Reason == tree.Symlink || skip.Reason == tree.Loop) && path.Ext(skip.Path) == "") {
		unread.Traced = c.TracesBelow(skip.Path)
	}
	switch skip.Reason {
	case tree.Symlink:
		unread.Cause, unread.Deliberate = "it is a symlink to something that is not scanned", true
		unread.Fix = "put the file itself there, name it under externals, or exclude it"
	case tree.Loop:
		unread.Cause, unread.Fix = "it is a loop of symlinks", "remove it, or exclude it"
	case tree.Repository:
		unread.Cause, unread.Deliberate = "it is another git repository", true
		unread.Fix = "name it under siblings, or exclude it"
	case tree.Special:
		unread.Cause, unread.Fix = "it is not a regular file", "remove it, or exclude it"
	case tree.Unreadable:
		unread.Cause, unread.Fix = skip.Cause, "make the folder readable, or exclude it"
	case tree.Sparse:
		unread.Cause, unread.Fix = "it is left out of this sparse checkout", `run "git sparse-checkout disable"`
	}
	r.Unread = append(r.Unread, unread)
}

// Findings returns the faults of single files, and a violation for each traced file that could not be read.
func (r *Result) Findings() []trace.Finding {
	var findings []trace.Finding
	for _, file := range r.Files {
		findings = append(findings, file.Findings...)
	}
	for _, u := range r.Unread {
		if u.Traced && !u.Deliberate {
			findings = append(findings, finding.At(codes.UnreadableFile, u.Path, 1, "",
				finding.KeyFileUnread.Say("this is not read: %s", u.Cause), u.Fix))
		}
	}
	return findings
}

// Notices names what was not read, or only in part, with one notice for each cause.
func (r *Result) Notices() []trace.Notice {
	var causes []string
	paths := map[string][]string{}
	for _, u := range r.Unread {
		if paths[u.Cause] == nil {
			causes = append(causes, u.Cause)
		}
		paths[u.Cause] = append(paths[u.Cause], u.Path)
	}
	var notices []trace.Notice
	for _, cause := range causes {
		notices = append(notices, trace.Notice{Code: codes.FileUnread, Message: fmt.Sprintf("NOT READ — %s: %s", words.Some(paths[cause]), cause)})
	}
	var damaged []string
	for _, file := range r.Files {
		if file.Damaged {
			damaged = append(damaged, file.Path)
		}
	}
	if len(damaged) > 0 {
		notices = append(notices, trace.Notice{
			Code:    codes.SyntaxErrors,
			Message: "tests may be missing where the parser met syntax that it does not know: " + words.Some(damaged),
		})
	}
	return notices
}
