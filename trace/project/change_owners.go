package project

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/change"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/owners"
)

// ownership reads who owns what from the base, so that a change cannot pick its own reviewers.
func (c *comparison) ownership() (*change.Ownership, error) {
	today := c.after.config.Ownership
	if today.Line == 0 {
		today = c.current.config.Ownership
	}
	o := &change.Ownership{Ownership: today}
	switch {
	case c.baseConfig != nil && c.baseConfig.Ownership.Line > 0:
		o.Ownership = c.baseConfig.Ownership
	case today.Line > 0:
		c.note(codes.OwnershipToday, "ownership: the base has no such configuration, so today's is used")
	}
	if c.repo != nil {
		o.Prefix = c.repo.Prefix()
	}
	o.Files = []string{o.Table, today.Table}
	for _, location := range slices.Concat(owners.GitHub.Locations(), owners.GitLab.Locations()) {
		if inside, below := strings.CutPrefix(location, o.Prefix); below {
			o.Files = append(o.Files, inside)
		}
	}
	if o.Table != "" {
		var unread string
		if o.Modules, unread = readModules(o.Table, c.readTable); unread != "" {
			c.note(codes.OwnershipUnread, "%s", unread)
			c.tierUnsure = append(c.tierUnsure, unread)
		}
	}
	c.noteUnmatched(o.Ownership)
	codeOwners, notices, err := readCodeOwners(c.readBase)
	o.CodeOwners, c.notes = codeOwners, append(c.notes, notices...)
	return o, err
}

// noteUnmatched names the paths that are to raise the tier and never can.
func (c *comparison) noteUnmatched(o config.Ownership) {
	if len(o.Critical)+len(o.Escalate) == 0 {
		return
	}
	var paths []string
	for _, file := range slices.Concat(c.after.files.Files, c.baseFiles.Files) {
		paths = append(paths, file.Path)
	}
	for _, glob := range slices.Concat(o.Critical.Unmatched("ownership.critical", paths), o.Escalate.Unmatched("ownership.escalate", paths)) {
		if c.note(codes.GlobUnmatched, "%s", glob); glob.Meant != "" {
			c.tierUnsure = append(c.tierUnsure, glob.String())
		}
	}
}

func (c *comparison) readTable(name string) (string, error) {
	text, err := readFrom(c.baseFiles, name)
	for _, later := range []*snapshot{c.after, c.current} {
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
		if text, err = readFrom(later.files, name); err == nil {
			c.note(codes.OwnershipToday, "ownership: the base has no %s, so today's is used", name)
		}
	}
	return text, err
}

// readBase takes a path from the top of the repository. Outside git, the folder is its own base.
func (c *comparison) readBase(path string) (string, error) {
	if c.repo == nil {
		return readFrom(c.current.files, path)
	}
	return readFromTop(c.repo, c.base, path)
}
