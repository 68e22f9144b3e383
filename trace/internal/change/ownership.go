package change

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/owners"
	"github.com/tracemark/tracemark/trace/internal/repo"
)

// ownership reads who owns what from the base, so that a change cannot pick its own reviewers.
func (c *Comparison) ownership() (*Ownership, error) {
	today := c.After.Config.Ownership
	if today.Line == 0 {
		today = c.product.Own.Config.Ownership
	}
	o := &Ownership{Ownership: today}
	o.Prefix = c.After.Prefix()
	switch {
	case c.baseConfig != nil && c.baseConfig.Ownership.Line > 0:
		o.Ownership = c.baseConfig.Ownership
	case today.Line > 0:
		c.note(codes.OwnershipToday, "ownership: the base has no such configuration, so today's is used")
	}
	o.Files = []string{o.Table, today.Table}
	for _, location := range slices.Concat(owners.GitHub.Locations(), owners.GitLab.Locations()) {
		if inside, below := strings.CutPrefix(location, o.Prefix); below {
			o.Files = append(o.Files, inside)
		}
	}
	if o.Table != "" {
		var unread string
		o.Modules, unread = owners.ReadTable(o.Table, c.readTable)
		if unread != "" {
			c.tierUnsure = append(c.tierUnsure, c.note(codes.OwnershipUnread, "%s", unread))
		}
	}
	c.noteUnmatched(o.Ownership)
	codeOwners, notices, err := owners.ReadCodeOwners(c.readBase)
	o.CodeOwners = codeOwners
	c.notices = append(c.notices, notices...)
	return o, err
}

// noteUnmatched names the paths that are to raise the tier and never can.
func (c *Comparison) noteUnmatched(o config.Ownership) {
	if len(o.Critical)+len(o.Escalate) == 0 {
		return
	}
	var paths []string
	for _, file := range slices.Concat(c.After.Files.Files, c.baseFiles.Files) {
		paths = append(paths, file.Path)
	}
	critical := o.Critical.Unmatched("ownership.critical", paths)
	for _, glob := range append(critical, o.Escalate.Unmatched("ownership.escalate", paths)...) {
		message := c.note(codes.GlobUnmatched, "%s", glob)
		if glob.Meant != "" {
			c.tierUnsure = append(c.tierUnsure, message)
		}
	}
}

func (c *Comparison) readTable(name string) (string, error) {
	text, err := c.baseFiles.ReadPath(name)
	for _, later := range []*repo.Repo{c.After, c.product.Own} {
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
		if text, err = later.Files.ReadPath(name); err == nil {
			c.note(codes.OwnershipToday, "ownership: the base has no %s, so today's is used", name)
		}
	}
	return text, err
}

// readBase takes a path from the top of the repository. Outside git, the folder is its own base.
func (c *Comparison) readBase(path string) (string, error) {
	if c.git == nil {
		return c.After.Files.ReadPath(path)
	}
	return c.git.ReadFromTop(c.base, path)
}
